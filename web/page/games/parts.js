// What the games' screens have in common.

import { enter } from '../app/actions.js';
import { startReplay } from '../app/replay.js';
import { root, scoresLink, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/** The name of a labyrinth or board that was made for one game, and has no scores to look up. */
const ONE_OFF = /^new-(easy|normal|hard)-[0-9a-f]{4}$/;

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

export const rematchButton = () => button('Rematch', () => enter('rematch'), { icon: 'people' });

/**
 * Where to go once a game is over.
 * @param {Table<QuestScene | ZeroScene>} table
 * @param {Content} [extra]
 */
export function whatNext(table, extra) {
  const { kind, name, race } = table.scene;
  if (table.role === 'replay') return null;
  const replay = button('Replay', () => startReplay(table));
  if (race) {
    const standings = h('a.button.primary', { href: watchLink(race) }, 'See the standings');
    const isOver = table.role === 'player' && state.races.get(race)?.over;
    return h('div.buttons', standings, isOver && rematchButton(), replay, extra);
  }
  if (table.role === 'watcher') {
    return h('div.buttons', replay, extra, h('a.button', { href: root.href }, 'Lobby'));
  }

  const { ending } = table;
  const next = ending && `Next: ${ending.next}`;
  return [
    ending && h('p.verdict', { role: 'status' }, ending.text),
    h(
      'div.buttons',
      table.scene.players.length > 1 && rematchButton(),
      next && button(next, () => enter(`next ${kind}`), { primary: ending.won }),
      button('Play again', () => enter(`again ${kind}`), { primary: !ending?.won }),
      replay,
      extra,
      !ONE_OFF.test(name) && h('a.button', { href: scoresLink(name) }, 'Scores'),
    ),
  ];
}
