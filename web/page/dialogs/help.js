// The rules and the keys.

import { tableInView } from '../app/screen.js';
import { games, kinds } from '../games/index.js';
import { iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { openDialog } from './dialog.js';

const EVERYWHERE = [
  ['/', 'Type a command, such as /help'],
  ['?', 'Show this help'],
  ['← → Home End', 'Step through a replay'],
];

export const helpButton = () =>
  iconButton('help', 'How to play', openHelp, { class: { help: true } });

/** Explains the game in view, or else every game. */
export function openHelp() {
  const kind = tableInView()?.scene.kind;
  openDialog('How to play', () => [
    (kind ? [games[kind]] : kinds.map((each) => games[each])).map(({ title, rules, keys }) => [
      h('h3', title),
      h(
        'ul.rules',
        rules.map((rule) => h('li', rule)),
      ),
      keyList(keys),
    ]),
    h('h3.for-keys', 'Anywhere'),
    keyList(EVERYWHERE),
  ]);
}

/** @param {string[][]} keys */
function keyList(keys) {
  const rows = keys.map(([key, does]) => [h('dt', h('kbd', key)), h('dd', does)]);
  return h('dl.keys.for-keys', rows);
}
