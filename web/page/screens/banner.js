// Says when the page will not connect unasked, or is not the player that one would expect.

import { mayOnlyWatch, state, update } from '../app/state.js';
import { openAccount } from '../dialogs/account.js';
import { playHere } from '../net/session.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/**
 * The server's own words for these end with a terminal's way back.
 * @type {Partial<Record<Wire.GoodbyeReason, string>>}
 */
const GOODBYES = {
  replaced: 'You are playing on another device.',
  kicked: 'A host has ended your connection.',
  idle: 'You were idle for a long time, so the connection was closed.',
};

/** @param {AppScreen['is']} screen */
export function bannerView(screen) {
  const { link, goodbye, connectAs, route } = state;
  if (link === 'halted' && goodbye) {
    const verb = goodbye.reason === 'replaced' ? 'Play here instead' : 'Connect again';
    return banner(GOODBYES[goodbye.reason] ?? goodbye.text, button(verb, playHere));
  }
  if (route.to === 'screen' || screen === 'elsewhere') return null;
  if (connectAs === 'onlooker') {
    return banner(
      'You are playing in another tab. This one only watches.',
      button('Play here instead', playHere),
    );
  }
  if (state.claimRefusal) {
    return banner(
      state.claimRefusal,
      button('OK', () => update({ claimRefusal: null })),
    );
  }
  if (state.isClaiming) {
    return banner(
      'You can become this server’s host. It only takes an account.',
      button('Register or sign in', () => openAccount('register'), { primary: true }),
    );
  }
  if (!mayOnlyWatch()) return null;
  return banner(
    'Anyone may watch here, but only accounts play and talk.',
    button('Sign in', () => openAccount()),
  );
}

/**
 * @param {string} words
 * @param {Tag} action
 */
const banner = (words, action) => h('div.banner', h('p', words), action);
