// The line under the board, which says in words what the preview shows.

import { button } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { count } from '../../ui/words.js';
import { blast, inWords, lineOf } from './bombs.js';
import { mayPlace, place, preview } from './hand.js';

/** @import { Placement } from './bombs.js' */
/** @import { ZeroTable } from './hand.js' */

/** @param {ZeroTable} table */
export function captionView(table) {
  const placement = preview(table);
  const { words, loses } = placement ? effect(table, placement) : { words: meanwhile(table) };
  // A mouse that went for the button would take its hovering bomb off the board.
  const hasButton = placement && table.local.shown === 'held';
  return h(
    'div.caption',
    { class: { warning: loses } },
    h('p', { role: table.isMyTurn && 'status' }, words),
    hasButton && button(loses ? 'Place anyway' : 'Place', () => place(table), { primary: !loses }),
  );
}

/** @param {ZeroTable} table */
function meanwhile(table) {
  if (mayPlace(table)) return 'Pick a bomb, then aim it. Make every number 0: below 0 loses.';
  return !table.scene.outcome && table.story.at(-1)?.text;
}

/**
 * @param {ZeroTable} table
 * @param {Placement} placement
 * @returns {{words: Content, loses?: boolean}}
 */
function effect({ hint, scene }, placement) {
  const [before, after] = [scene.board.flat(), blast(placement, scene.board).flat()];
  const below = after.filter((value) => value !== null && value < 0).length;
  if (below > 0) {
    const warning = `${count(below, 'cell')} would go below zero, which loses.`;
    return { words: [icon('warning'), warning], loses: true };
  }
  const move = inWords(placement);
  if (hint?.move === lineOf(placement)) {
    const lead = hint.reachable === false ? 'The target is out of reach, but this' : 'This';
    const outlook = `${lead} leads to ${count(hint.best ?? 0, 'step')} in all.`;
    return { words: [icon('hint'), `${move}. ${outlook}`] };
  }
  const changesAny = after.some((value, n) => value !== null && value !== before[n]);
  return { words: changesAny ? `${move}.` : `${move} would change nothing.` };
}
