// The bombs to pick from.

import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { shapeView } from './board.js';
import { bombs, fits, halves } from './bombs.js';
import { mayPlace, pick } from './hand.js';

/** @import { ZeroTable } from './hand.js' */

const SHAPES = [
  'a ring, 4 by 4',
  'a ring, 3 by 3',
  'an X, 3 by 3',
  'a plus, 3 by 3, which takes 2 from its centre',
  'a square, 2 by 2',
  'a single cell',
  'a ring, 3 by 3',
  'a square, 3 by 3',
  'a plus, 3 by 3',
];

/** @param {ZeroTable} table */
export function trayView(table) {
  return h(
    'div.tray',
    { role: 'radiogroup', 'aria-label': 'Bombs' },
    shelf(
      table,
      'Subtract',
      bombs.filter((bomb) => !halves(bomb)),
    ),
    shelf(table, 'Halve', bombs.filter(halves)),
  );
}

/**
 * The bomb in a player's hand. Others are shown the one last played.
 * @param {ZeroTable} table
 */
function inUse(table) {
  if (mayPlace(table)) return table.local.bomb;
  const [last] = table.latest;
  return last?.event === 'played' ? last.item : null;
}

/**
 * @param {ZeroTable} table
 * @param {string} verb
 * @param {Bomb[]} stock
 */
function shelf(table, verb, stock) {
  if (stock.length === 0) return null;
  const cost = count(stock[0].cost, 'step');
  const choices = stock.map((bomb) =>
    h(
      'label.bomb',
      h('input', {
        type: 'radio',
        name: 'bomb',
        'aria-label': `${bomb.name}: ${SHAPES[bomb.id]}. ${verb}, ${cost}.`,
        checked: bomb.id === inUse(table),
        disabled: !mayPlace(table) || !fits(bomb, table.scene.board),
        onchange: () => pick(table, bomb.id),
      }),
      shapeView(bomb),
      h('kbd', { 'aria-hidden': 'true' }, bomb.id),
    ),
  );
  return h('div.shelf', h('small', h('b', verb), ` · ${cost}`), choices);
}
