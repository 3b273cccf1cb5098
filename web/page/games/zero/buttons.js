// What can be done besides placing a bomb: during play, and once the board is decided.

import { attempt, play, request } from '../../app/actions.js';
import { allowsHelp, homeworkOf } from '../../app/classes.js';
import { confirmFirst } from '../../dialogs/dialog.js';
import { button } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { reviewButton, whatNext } from '../endings.js';
import { askForHint, question, unranking } from '../parts.js';

/** @import { ZeroTable } from './hand.js' */

/**
 * Each tap takes back a move, even while the last is on its way.
 * @param {ZeroTable} table
 */
export function undo(table) {
  unranking(table, 'Undo', () =>
    request(async (send) => table.scene.steps > 0 && attempt(send, 'undo')),
  );
}

/** @param {ZeroTable} table */
function undoButton(table) {
  const { steps } = table.scene;
  return (
    allowsHelp(table.scene) &&
    button('Undo', () => undo(table), { icon: 'undo', disabled: !steps, repeats: true })
  );
}

/**
 * Says what the buttons beside it cost. It stays once that is paid, so that they do not move.
 * @param {ZeroTable} table
 * @param {string} helpers
 */
function rankingNote({ scene }, helpers) {
  if (!allowsHelp(scene)) return null;
  if (homeworkOf(scene)) return h('small.ranking', `After ${helpers}, this try earns no mark.`);
  return h(
    'small.ranking',
    scene.ranked ? `${helpers} makes this game unranked.` : 'This game is unranked.',
  );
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
  if (!table.isMyTurn) return null;
  const buttons = h(
    'div.buttons.even',
    undoButton(table),
    allowsHelp(scene) && button('Hint', () => askForHint(table), { icon: 'hint' }),
    button('Restart', () => unranking(table, 'Restart', () => play('restart')), {
      icon: 'restart',
      disabled: !scene.steps,
    }),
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
  const end = () => play('no');
  const askToEnd = () => confirmFirst('End the game?', 'It counts as lost.', 'End the game', end);
  const again =
    table.isMyTurn &&
    h(
      'div.buttons.again',
      // In the places of Undo and Restart, since a finger may be on its way to those.
      undoButton(table),
      button('End', outcome === 'lost' ? askToEnd : end),
      button('Try again', () => play('yes'), { primary: true }),
    );
  const review = reviewButton(table);
  return h(
    `div.result.${outcome}`,
    question(headline),
    h('p', detail),
    phase === 'again' && table.isMyTurn && rankingNote(table, 'Undo'),
    phase === 'again' ? again : whatNext(table, review),
  );
}
