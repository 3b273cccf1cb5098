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

/** @param {ZeroTable} table */
export function toolsView(table) {
  const { scene } = table;
  if (!isMyTurn(table)) return null;
  return h(
    'div.buttons.even',
    undoButton(table),
    !scene.race && button('Hint', () => play('hint'), { icon: 'hint' }),
    button('Restart', () => play('restart'), { icon: 'restart', disabled: !scene.steps }),
  );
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
    lost: ['Below zero', 'A number went negative, and the board is lost.'],
    resigned: ['Given up', 'The board was left uncleared.'],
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
    phase === 'again'
      ? again
      : (whatNext(table, outcome === 'won', review) ?? h('div.buttons', review)),
  );
}
