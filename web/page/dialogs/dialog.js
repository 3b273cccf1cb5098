// The one modal dialog. The browser traps the focus in it, and gives it back afterwards.

import { state, update } from '../app/state.js';
import { button, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/**
 * @param {string} title
 * @param {() => Content} body
 */
export function openDialog(title, body) {
  update({ dialog: { title, body } });
}

export function closeDialog() {
  document.querySelector('dialog')?.close();
  update({ dialog: null });
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @param {() => void} action
 */
export function confirmFirst(title, consequence, verb, action) {
  const confirmed = () => {
    closeDialog();
    action();
  };
  openDialog(title, () => [
    h('p', consequence),
    h('div.buttons', button(verb, confirmed, { primary: true }), button('Cancel', closeDialog)),
  ]);
}

export function dialogView() {
  if (!state.dialog) return null;
  const { title, body } = state.dialog;
  return h(
    'dialog',
    {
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
    h('div.dialog-body', body()),
  );
}
