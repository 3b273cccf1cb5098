// What comes and goes over the screen. It takes no room, and only its buttons take a tap.

import { admit } from '../app/actions.js';
import { joinLink } from '../app/routes.js';
import { state, update } from '../app/state.js';
import { openAccount } from '../dialogs/account.js';
import { button, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { chatView, invitationInWords } from './talk.js';

export function toastsView() {
  return h(
    'section.toasts',
    { 'aria-label': 'Notices' },
    h('div', { role: 'alert' }, troubleView(), toastView()),
    h('div', { role: 'status' }, callView(), heardView()),
  );
}

function troubleView() {
  const { link, trouble, connectAs } = state;
  if (link !== 'dropped' || !connectAs) return null;
  const saved = connectAs === 'person' && state.table?.seat && ' Every move so far is saved.';
  return h('div.toast.trouble', h('p', trouble && `${trouble} `, 'Reconnecting.', saved));
}

function toastView() {
  if (!state.toast) return null;
  const { key, text, offersSignIn } = state.toast;
  const signIn = () => {
    update({ toast: null });
    openAccount();
  };
  return h('div.toast', { key }, h('p', text), offersSignIn && button('Sign in', signIn));
}

function callView() {
  const { call } = state;
  if (!call) return null;
  const dismiss = () => update({ call: null });
  const content =
    call.topic === 'latecomer'
      ? [
          h('p', h('bdi', call.player), ' asks to join your race.'),
          button('Admit', () => admit(call)),
        ]
      : [
          h('p', invitationInWords(call)),
          h('a.button', { href: joinLink(call.game), onclick: dismiss }, 'Join'),
        ];
  return h(
    'div.toast.summons',
    { key: call.key },
    content,
    iconButton('close', 'Dismiss', dismiss),
  );
}

function heardView() {
  const { heard, route } = state;
  // Anyone can talk, and a big screen has no one at it to answer for what it shows.
  if (!heard || (route.to === 'screen' && heard.channel !== 'host')) return null;
  return h('div.toast.heard', { key: heard.key }, chatView(heard));
}
