// What the games' screens have in common.

import { enter } from '../app/actions.js';
import { startReplay } from '../app/replay.js';
import { root, scoresLink, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/**
 * The line that says what is wanted now. The keyboard comes back to it after a move.
 * @param {Content[]} content
 */
export function question(...content) {
  return h('h2.question', { tabindex: -1, 'data-home': '', 'aria-live': 'polite' }, content);
}

/** @param {[label: string, value: Content][]} facts */
export function factList(facts) {
  const rows = facts.map(([label, value]) =>
    h('div', { key: label }, h('dt', label), h('dd', value)),
  );
  return h('dl.facts', rows);
}

/**
 * Where to go once a game is over.
 * @param {Table<QuestScene | ZeroScene>} table
 * @param {boolean} succeeded
 * @param {Content} [extra]
 */
export function whatNext(table, succeeded, extra) {
  const { kind, name, race } = table.scene;
  if (table.role === 'replay') return null;
  const replay = button('Replay', () => startReplay(table));
  if (race) {
    const standings = h('a.button.primary', { href: watchLink(race) }, 'See the standings');
    return h('div.buttons', standings, replay, extra);
  }
  if (table.role === 'watcher') {
    return h('div.buttons', replay, extra, h('a.button', { href: root.href }, 'Lobby'));
  }

  const courses = state.lobby.courses[kind].rows.map((course) => course.name);
  const next = succeeded && courses.includes(name) && courses[courses.indexOf(name) + 1];
  const again = /^daily-\d{4}-/.test(name) ? `daily ${kind}` : `${kind} ${name}`;
  return h(
    'div.buttons',
    next && button(`Next: ${next}`, () => enter(`${kind} ${next}`), { primary: true }),
    button('Play again', () => enter(again), { primary: !next }),
    replay,
    extra,
    h('a.button', { href: scoresLink(name) }, 'Scores'),
  );
}
