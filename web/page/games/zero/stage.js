// The screen of a board: the steps so far, the board, and what can be done about it.

import { isMyTurn, play } from '../../app/actions.js';
import { button } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { count } from '../../ui/words.js';
import { question, whatNext } from '../parts.js';
import { boardView } from './board.js';
import { blast, bombName, lineOf, placementOf } from './bombs.js';
import { aimAt, lower, mayPlace, preview, strike } from './hand.js';
import { openReview } from './review.js';
import { trayView } from './tray.js';

/** @import { Cell, Placement } from './bombs.js' */
/** @import { ZeroTable } from './hand.js' */

/** @param {ZeroTable} table */
export function stageView(table) {
  const { scene } = table;
  return h(
    'div.zero',
    null,
    meter(scene),
    liveBoard(table),
    caption(table),
    h(
      'div.hand',
      null,
      scene.outcome ? result(table, scene.outcome) : [trayView(table), tools(table)],
    ),
  );
}

/** @param {ZeroScene} scene */
function meter({ steps, target }) {
  const over = steps - target;
  const note = over > 0 ? `${over} over the target` : `${-over} left`;
  return h(
    'div.meter',
    { class: { over: over > 0 }, vars: { share: Math.min(1, steps / (target || 1)) } },
    h('p', null, h('b', null, steps), ` of ${count(target, 'step')} `, h('small', null, note)),
    h('i'),
  );
}

/** @param {ZeroTable} table */
function liveBoard(table) {
  const { scene, local, latest } = table;
  const changes = latest.flatMap((event) => ('changes' in event ? event.changes : []));
  const changed = new Set(changes.map(([row, col]) => `${row} ${col}`));
  /** @type {(cell: Cell) => Props} */
  const struck = ({ row, col }) => ({
    class: { struck: changed.has(`${row} ${col}`), odd: scene.steps % 2 },
  });
  if (!mayPlace(table))
    return boardView(scene.board, { label: 'Board', cellProps: struck, props: { tabindex: 0 } });

  const advised = table.hint && placementOf(table.hint.move);
  const advice = advised && blast(advised, scene.board);
  /** @param {Cell} cell */
  const isAimed = ({ row, col }) => row === local.cell.row && col === local.cell.col;
  return boardView(scene.board, {
    label: 'Board. Arrows aim, digits pick a bomb, and Enter places it.',
    placement: preview(table),
    props: {
      role: 'grid',
      tabindex: 0,
      'data-home': '',
      'aria-activedescendant': `cell-${local.cell.row}-${local.cell.col}`,
      onpointerleave: () => local.shown === 'hovering' && lower(table),
    },
    cellProps: (cell) => ({
      id: `cell-${cell.row}-${cell.col}`,
      class: {
        ...struck(cell).class,
        aimed: isAimed(cell),
        advised: advice && advice[cell.row][cell.col] !== null,
      },
      onclick: () => strike(table, cell),
      onpointerenter: ({ pointerType }) =>
        pointerType === 'mouse' && aimAt(table, cell, 'hovering'),
    }),
  });
}

/** @param {ZeroTable} table */
function caption(table) {
  const placement = preview(table);
  const after = placement ? blast(placement, table.scene.board).flat() : [];
  const below = after.filter((value) => value !== null && value < 0).length;
  const words = below
    ? [icon('warning'), `${count(below, 'cell')} would go below zero, which loses.`]
    : placement
      ? describe(table, placement)
      : mayPlace(table)
        ? 'Pick a bomb, then aim it at the board. Make every number 0.'
        : !table.scene.outcome && table.story.at(-1)?.text;
  const place = () => strike(table, table.local.cell);
  return h(
    'div.caption',
    { class: { warning: below } },
    h('p', { role: isMyTurn(table) && 'status' }, words),
    table.local.shown === 'held' &&
      placement &&
      button(below ? 'Place anyway' : 'Place', place, { primary: !below }),
  );
}

/**
 * @param {ZeroTable} table
 * @param {Placement} placement
 */
function describe({ hint, scene }, placement) {
  const where = `${bombName(placement.bomb)} at row ${placement.row}, column ${placement.col}`;
  if (hint?.move === lineOf(placement)) {
    const lead = hint.reachable === false ? 'The target is out of reach, but this' : 'This';
    return [icon('hint'), `${where}. ${lead} leads to ${count(hint.best ?? 0, 'step')} in all.`];
  }
  const changesAny = blast(placement, scene.board).some((values, row) =>
    values.some((value, col) => value !== null && value !== scene.board[row][col]),
  );
  return changesAny ? `${where}.` : `${where} would change nothing.`;
}

/** @param {ZeroTable} table */
function undoButton({ scene }) {
  return (
    !scene.race && button('Undo', () => play('undo'), { icon: 'undo', disabled: !scene.steps })
  );
}

/** @param {ZeroTable} table */
function tools(table) {
  const { scene } = table;
  if (!isMyTurn(table)) return null;
  return h(
    'div.buttons.even',
    null,
    undoButton(table),
    !scene.race && button('Hint', () => play('hint'), { icon: 'hint' }),
    button('Restart', () => play('restart'), { icon: 'restart', disabled: !scene.steps }),
  );
}

/**
 * @param {ZeroTable} table
 * @param {NonNullable<ZeroScene['outcome']>} outcome
 */
function result(table, outcome) {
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
      null,
      button('Try again', () => play('yes'), { primary: true, icon: 'restart' }),
      undoButton(table),
      button('End the game', () => play('no')),
    );
  const review = button('Review', () => openReview(table));
  return h(
    `div.result.${outcome}`,
    null,
    question(headline),
    h('p', null, detail),
    phase === 'again'
      ? again
      : (whatNext(table, outcome === 'won', review) ?? h('div.buttons', null, review)),
  );
}
