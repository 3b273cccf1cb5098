// Links to hand to others.

import { rename } from '../app/account.js';
import { attempt, request } from '../app/actions.js';
import { joinLink, publicLink } from '../app/routes.js';
import { redraw, state, toast } from '../app/state.js';
import { closeDialog, openDialog } from '../dialogs/dialog.js';
import { button, field, form } from '../ui/controls.js';
import { h } from '../ui/dom.js';

const COPIED_MS = 2000;

let hasCopied = false;

/**
 * @param {string} label
 * @param {string} address One of the page's own.
 */
export function linkField(label, address) {
  const link = publicLink(address);
  const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const copy = async (/** @type {MouseEvent} */ { currentTarget }) => {
    /** @type {Element} */ (currentTarget).parentElement?.querySelector('input')?.select();
    // A page on plain HTTP has no clipboard API, and most classrooms are on plain HTTP.
    const copying = navigator.clipboard?.writeText(link).then(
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
    'div.with-button.link',
    field(label, { readonly: true, value: link, onfocus: select }),
    h(
      'button.button',
      { type: 'button', onclick: copy, 'aria-live': 'polite' },
      hasCopied ? 'Copied' : 'Copy',
    ),
  );
}

/**
 * How others get into a gathering, and a last chance to be more than `guest17` in it.
 * @param {number} id
 * @param {boolean} takingPart
 */
export function invitation(id, takingPart) {
  const submit = (/** @type {Record<string, string>} */ { name }) =>
    request(async (send) => {
      const error = await rename(send, name);
      if (error) toast(error.text);
    });
  const nameForm = form(
    'form.with-button',
    submit,
    field('Your name, so that the others know you', {
      name: 'name',
      placeholder: state.me.name,
      autocomplete: 'nickname',
    }),
    h('button.button', 'Save'),
  );
  return h(
    'div.invitation',
    takingPart
      ? /^guest\d+$/.test(state.me.name) && nameForm
      : h('a.button.primary', { href: joinLink(id) }, 'Join'),
    linkField('Others join with this link', joinLink(id)),
    h(
      'div.buttons.apart',
      h('small', 'In a terminal, they type ', h('code', `join ${id}`), '.'),
      takingPart && button('Invite by name', openInvite),
    ),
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
