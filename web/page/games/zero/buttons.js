// What can be done besides placing a bomb: during play, and once the board is decided.

import { isMyTurn, play } from '../../app/actions.js';
import { button } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { question, whatNext } from '../parts.js';
import { openReview } from './review.js';

/** @import { ZeroTable } from './hand.js' */

/** @param {ZeroTable} table */
function undoButton({ scene }) {
  return (
    !scene.race && button('Undo', () => play('undo'), { icon: 'undo', disabled: !scene.steps })
  );
}

/**
 * Says what the buttons beside it cost, while there is a ranking to lose.
 * @param {ZeroTable} table
 * @param {string} helpers
 */
function rankingNote({ scene }, helpers) {
  if (!scene.ranked || scene.race) return null;
  const restart = scene.daily ? ' So does starting again.' : '';
  return h('small', `${helpers} makes this game unranked.${restart}`);
}

/** @param {number[][]} board */
function causeOfLoss(board) {
  const [first, ...others] = board.flatMap((values, row) =>
    values.flatMap((value, col) => (value < 0 ? [{ row, col, value }] : [])),
  );
  if (!first) return '';
  const more = others.length > 0 ? `, with ${count(others.length, 'other cell')}` : '';
  const cause = `the bomb took ${-first.value} more than it held`;
  return `Row ${first.row}, column ${first.col} went below zero${more}: ${cause}.`;
}

/** @param {ZeroTable} table */
export function toolsView(table) {
  const { scene } = table;
  if (!isMyTurn(table)) return null;
  const buttons = h(
    'div.buttons.even',
    undoButton(table),
    !scene.race && button('Hint', () => play('hint'), { icon: 'hint' }),
    button('Restart', () => play('restart'), { icon: 'restart', disabled: !scene.steps }),
  );
  return [rankingNote(table, 'Undo or Hint'), buttons];
}

/**
 * @param {ZeroTable} table
 * @param {NonNullable<ZeroScene['outcome']>} outcome
 */
export function resultView(table, outcome) {
  const { steps, target, phase } = table.scene;
  const [headline, detail] = {
    won: ['Cleared. Well done!', `All zero in ${count(steps, 'step')}, within the target.`],
    finished: [
      'Cleared, but over the target',
      `It took ${count(steps, 'step')}, and the target is ${target}.`,
    ],
    lost: ['Below zero', causeOfLoss(table.scene.board)],
    resigned: ['Given up', 'The board was left uncleared.'],
    out_of_time: ['Out of time', 'The round ended before the board was cleared.'],
    removed: ['Removed', 'The race’s owner ended this game.'],
  }[outcome];
  const again =
    isMyTurn(table) &&
    h(
      'div.buttons',
      button('Try again', () => play('yes'), { primary: true, icon: 'restart' }),
      undoButton(table),
      button('End the game', () => play('no')),
    );
  const review = button('Review', () => openReview(table));
  return h(
    `div.result.${outcome}`,
    question(headline),
    h('p', detail),
    phase === 'again' && isMyTurn(table) && rankingNote(table, 'Undo'),
    phase === 'again'
      ? again
      : (whatNext(table, review) ?? h('div.buttons', review)),
  );
}
