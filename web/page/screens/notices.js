// The screens that have one thing to say.

import { state } from '../app/state.js';
import { playHere } from '../net/session.js';
import { button, lobbyButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { todayView } from './today.js';

/** @type {Record<string, [title: string, text: string]>} */
const ABSENCES = {
  not_found: [
    'No such game',
    'The link may be mistyped, or the game may be private or called off.',
  ],
  unfinished: [
    'This game is put aside',
    'No one is playing it now. It will appear here as soon as they come back.',
  ],
  hidden: [
    'No peeking yet',
    'A race’s games open when it is over, and a daily game once you have finished your own.',
  ],
};

/**
 * @param {string} title
 * @param {Content} art
 * @param {Content} text
 * @param {Content[]} actions
 * @returns {Layout}
 */
export function notice(title, art, text, ...actions) {
  const heading = h('h1', { tabindex: -1 }, title);
  return { title, main: h('div.sheet.notice', art, heading, h('p', text), actions) };
}

/** @returns {Layout} */
export function loadingLayout() {
  const waiting = state.link === 'halted' ? 'Not connected' : 'Connecting';
  return {
    title: '',
    main: h('h1.loading', { tabindex: -1 }, state.isSigningOut ? 'You are signed out' : waiting),
  };
}

export function elsewhereLayout() {
  const text = 'One tab plays at a time. Nothing is lost by moving between them.';
  const action = button('Play here instead', playHere, { primary: true });
  return notice('You are playing in another tab', portrait('hobbit'), text, action);
}

export function waitingLayout() {
  const text = 'The next game that anyone starts will appear here.';
  return notice('Waiting for a game', portrait('wizard'), text, lobbyButton());
}

/** @param {Extract<AppScreen, {is: 'absent'}>} screen */
export function absentLayout({ code, cause }) {
  const [title, why] = ABSENCES[code] ?? ['This game cannot be shown', cause];
  return notice(title, portrait('goblin'), why, code === 'hidden' && todayView(), lobbyButton());
}
