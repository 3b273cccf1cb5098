// Links to hand to others, and the rest of what every gathering offers.

import { rename } from '../app/account.js';
import { attempt, giveUpPlace, request } from '../app/actions.js';
import { refuse } from '../app/refusals.js';
import { joinLink, publicLink, root } from '../app/routes.js';
import { isNameless, redraw, toast } from '../app/state.js';
import { button, field, form } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { closeDialog, confirmFirst, openDialog } from './dialog.js';

const COPIED_MS = 2000;

let hasCopied = false;

/**
 * @param {string} label
 * @param {string} address One of the page's own.
 */
export function linkField(label, address) {
  const link = publicLink(address);
  const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return withCopyButton(field(label, { readonly: true, value: link, onfocus: select }), link);
}

/**
 * @param {Tag} box It shows `text`.
 * @param {string} text
 */
export function withCopyButton(box, text) {
  const copy = async (/** @type {MouseEvent} */ { currentTarget }) => {
    const row = /** @type {Element} */ (currentTarget).parentElement;
    (row?.querySelector('input') ?? row?.querySelector('textarea'))?.select();
    // A page on plain HTTP has no clipboard API, and most classrooms are on plain HTTP.
    const copying = navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    hasCopied = (await copying) || document.execCommand('copy');
    redraw();
    setTimeout(() => {
      hasCopied = false;
      redraw();
    }, COPIED_MS);
  };
  return h(
    'div.with-button',
    box,
    h(
      'button.button',
      { type: 'button', onclick: copy, 'aria-live': 'polite' },
      hasCopied ? 'Copied' : 'Copy',
    ),
  );
}

/** @param {string} address One of the page's own, to be read off a big screen. */
export const asTyped = (address) => publicLink(address).replace(/^http:\/\//, '');

/** @param {string} address One of the page's own. */
export const qrCode = (address) =>
  h('img.qr', { src: `${root}qr.svg?${publicLink(address)}`, alt: 'The link, as a QR code' });

/**
 * @param {string} verb
 * @param {() => void} [then] Runs once the name is taken.
 */
export function nameForm(verb, then) {
  const submit = (/** @type {Record<string, string>} */ { name }) =>
    request(async (send) => {
      const error = await rename(send, name);
      if (error) refuse(error);
      else then?.();
    });
  // The next person at this computer must not be offered it.
  const box = field('Your name, so that the others know you', {
    name: 'name',
    autocomplete: 'off',
  });
  return form('form.with-button.name-form', submit, box, h('button.button', verb));
}

/**
 * A last chance to be more than `guest17` in a gathering, or for a watcher the way into it.
 * @param {number} id
 * @param {boolean} takingPart
 */
export function nameOrJoinView(id, takingPart) {
  return takingPart
    ? isNameless() && nameForm('Save')
    : h('a.button.primary', { href: joinLink(id) }, 'Join');
}

/**
 * How others get into a gathering.
 * @param {number} id
 * @param {boolean} takingPart
 */
export function invitation(id, takingPart) {
  return h(
    'div.invitation',
    linkField('Others join with this link', joinLink(id)),
    h(
      'div.buttons.apart',
      h('small', 'In a terminal, they type ', h('code', `join ${id}`), '.'),
      takingPart && button('Invite by name', openInvite),
    ),
  );
}

/** @param {string} label */
export function leaveButton(label) {
  const consequence =
    'You give up your place. To keep it while you look round, just go to the lobby.';
  return button(label, () =>
    confirmFirst('Leave before the start?', consequence, 'Leave', giveUpPlace),
  );
}

function openInvite() {
  const submit = (/** @type {Record<string, string>} */ { names }) => {
    closeDialog();
    request(async (send) => {
      const { error } = await attempt(send, `invite ${names}`);
      if (!error) toast('They have been told.');
    });
  };
  const names = field('Who? They must be here now', { name: 'names', autocomplete: 'off' });
  openDialog('Invite', () => form('form.with-button', submit, names, h('button.button', 'Send')));
}
