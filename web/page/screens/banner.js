// Says when the page is not connected, or is not the player that one would expect.

import { mayOnlyWatch, state, update } from '../app/state.js';
import { openAccount } from '../dialogs/account.js';
import { playHere } from '../net/session.js';
import { button, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';

export function bannerView() {
  const { link, goodbye, elsewhere, screen } = state;
  if (link === 'dropped') {
    return h('div.banner.passing-fault', 'Reconnecting. Every move so far is saved.');
  }
  if (link === 'halted' && goodbye) {
    const isReplaced = goodbye.reason === 'replaced';
    return h(
      'div.banner',
      h('p', isReplaced ? 'You are playing in another tab, or on another device.' : goodbye.text),
      button(isReplaced ? 'Play here instead' : 'Connect again', playHere),
    );
  }
  if (mayOnlyWatch() && !elsewhere) {
    return h(
      'div.banner',
      h('p', 'Anyone may watch here, but only accounts play and talk.'),
      button('Sign in', () => openAccount()),
    );
  }
  if (!elsewhere || screen.is === 'join') return null;
  return h(
    'div.banner',
    h('p', 'You are ', h('bdi', elsewhere), ' in another tab, and a new guest in this one.'),
    button('Play here instead', playHere),
    iconButton('close', 'Stay a new guest', () => update({ elsewhere: null })),
  );
}
