// The screens that have one thing to say or to ask.

import { enter } from '../app/actions.js';
import { visitAddress } from '../app/navigation.js';
import { root, watchLink } from '../app/routes.js';
import { state, update } from '../app/state.js';
import { traits } from '../games/quest/muster.js';
import { playHere } from '../net/session.js';
import { button, once } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { capital, nameList } from '../ui/words.js';

/** @type {Record<string, [title: string, text: string]>} */
const ABSENCES = {
  not_found: ['No such game', 'The link may be mistyped, or the game may be private.'],
  unfinished: [
    'This game is put aside',
    'No one is playing it now. It will appear here as soon as they come back.',
  ],
  hidden: [
    'No peeking yet',
    'A race’s games open when it is over, and a daily game once you have finished your own.',
  ],
};

const toLobby = () => h('a.button', { href: root.href }, 'Lobby');

/**
 * @param {string} title
 * @param {Content} art
 * @param {string} text
 * @param {Content[]} actions
 * @returns {Layout}
 */
function notice(title, art, text, ...actions) {
  const heading = h('h1', { tabindex: -1 }, title);
  return { title, main: h('div.sheet.notice', art, heading, h('p', text), actions) };
}

/** @returns {Layout} */
export function loadingLayout() {
  const words = state.link === 'halted' ? 'Not connected' : 'Connecting';
  return { title: '', main: h('h1.loading', { tabindex: -1 }, words) };
}

export function waitingLayout() {
  const text = 'The next game that anyone starts will appear here.';
  return notice('Waiting for a game', portrait('wizard'), text, toLobby());
}

/** @param {Extract<AppScreen, {is: 'absent'}>} screen */
export function absentLayout({ code, text }) {
  const [title, why] = ABSENCES[code] ?? ['This game cannot be shown', text];
  return notice(title, portrait('goblin'), why, toLobby());
}

/** @param {Extract<AppScreen, {is: 'join'}>} screen */
export function joinLayout({ id, asks }) {
  if (asks === 'who') {
    const name = nameList([state.elsewhere ?? '']);
    const asGuest = () => {
      update({ elsewhere: null });
      visitAddress();
    };
    return notice(
      'Who is joining?',
      portrait('hobbit'),
      `You are ${name} in another tab.`,
      h(
        'div.buttons',
        button(`Join as ${name}`, playHere, { primary: true }),
        button('Join as a new guest', asGuest),
      ),
    );
  }
  const choices = /** @type {const} */ (['elf', 'dwarf']).map((folk) =>
    h(
      'button.card',
      { type: 'button', onclick: once(() => enter(`join ${id} ${folk}`)) },
      portrait(folk),
      h('strong', capital(folk)),
      ' ',
      h('small', traits(folk)),
    ),
  );
  return notice(
    'Join the Fellowship',
    null,
    'Who will you be? A dwarf fights best, but a weapon wins one fight outright.',
    h('div.folk', choices),
    h('a', { href: watchLink(id) }, 'Only watch'),
  );
}
