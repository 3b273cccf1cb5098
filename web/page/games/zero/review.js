// The solver's look back at a finished board.

import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { boardView } from './board.js';
import { inWords, placementOf } from './bombs.js';

/** @param {Topics['review']} review */
export function reviewView({ fewest = 0, proven, slip }) {
  const best = `This board can be cleared in ${count(fewest, 'step')}, ${proven ? 'and no fewer' : 'or perhaps fewer'}.`;
  if (!slip) {
    const verdict = proven
      ? 'No move gave that away.'
      : 'It is too hard to prove any move a mistake.';
    return h('p', `${best} ${verdict}`);
  }
  const cost =
    slip.best_after === null
      ? 'which lost'
      : `leaving ${count(slip.best_after, 'step')} as the best`;
  return [
    h('p', `${best} Move ${slip.move} gave that away.`),
    h(
      'div.comparison',
      option('Played', slip.played, slip.board, `, ${cost}`),
      option('Better', slip.better, slip.board, ''),
    ),
  ];
}

/**
 * @param {string} label
 * @param {string} line
 * @param {Grid} board
 * @param {string} remark
 */
function option(label, line, board, remark) {
  const placement = placementOf(line);
  return h(
    'section',
    h('h3', label),
    boardView(board, { label, placement }),
    placement && h('small', `${inWords(placement)}${remark}.`),
  );
}
