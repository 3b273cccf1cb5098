// The one modal dialog. The browser traps the focus in it, and gives it back afterwards.

import { update } from '../app/state.js';
import { button, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/** A dialog that opens as another closes needs a new element, since the old one has been shut. */
let closings = 0;

/**
 * @param {string} title
 * @param {() => Content} body
 */
export function openDialog(title, body) {
  update({ dialog: { title, body } });
}

export function closeDialog() {
  closings += 1;
  document.querySelector('dialog')?.close();
  update({ dialog: null });
}

/**
 * @param {string} title
 * @param {Content} consequence
 * @param {string} verb
 * @param {() => void} action
 * @param {() => void} [cancel] For a question that is asked from another dialog, which it goes back to.
 */
export function confirmFirst(title, consequence, verb, action, cancel = closeDialog) {
  const confirmed = () => {
    closeDialog();
    action();
  };
  openDialog(title, () => [
    h('p', consequence),
    h('div.buttons', button(verb, confirmed, { primary: true }), button('Cancel', cancel)),
  ]);
}

/**
 * @param {NonNullable<State['dialog']>} dialog
 * @param {Content} over
 */
export function dialogView({ title, body }, over) {
  return h(
    'dialog',
    {
      key: closings,
      'aria-labelledby': 'dialog-title',
      closedby: 'any',
      mounted: (element) => /** @type {HTMLDialogElement} */ (element).showModal(),
      // The event comes late, by when another dialog may have been opened.
      onclose: (/** @type {Event & {target: Element}} */ { target }) =>
        target.isConnected && update({ dialog: null }),
    },
    h(
      'div.dialog-head',
      h('h2', { id: 'dialog-title' }, title),
      iconButton('close', 'Close', closeDialog),
    ),
    h('div.dialog-body', { key: title }, body()),
    over,
  );
}
