// The bomb in a player's hand, and where it is aimed.
//
// One rule serves mouse, touch and keyboard: a bomb is placed only where it is already shown. A
// mouse shows it by hovering, and a finger by a first tap.

import { isMyTurn, play } from '../../app/actions.js';
import { redraw } from '../../app/state.js';
import { bombs, centreOf, centreOn, fits, lineOf, placementOf } from './bombs.js';

/** @import { Cell } from './bombs.js' */

/**
 * @typedef {object} Hand
 * @property {number} bomb
 * @property {Cell} cell
 * @property {'hovering' | 'held' | null} shown A hovering bomb goes when the mouse leaves the board.
 */
/** @typedef {Table<ZeroScene, Hand>} ZeroTable */

/** The single cell, which fits every board and is the easiest to understand. */
const FIRST_BOMB = 5;

/** @returns {Hand} */
export const emptyHand = () => ({ bomb: FIRST_BOMB, cell: { row: 0, col: 0 }, shown: null });

/** @param {ZeroTable} table */
export const mayPlace = (table) =>
  isMyTurn(table) && table.scene.phase === 'zero' && bombs.length > 0;

/** @param {ZeroTable} table */
export function preview(table) {
  const { bomb, cell, shown } = table.local;
  return shown && mayPlace(table) ? centreOn(bombs[bomb], cell, table.scene.board) : null;
}

/**
 * @param {ZeroTable} table
 * @param {number} id
 */
export function pick(table, id) {
  if (bombs[id] && fits(bombs[id], table.scene.board)) change(table, { bomb: id });
}

/**
 * @param {ZeroTable} table
 * @param {Cell} cell
 * @param {Hand['shown']} [shown]
 */
export function aimAt(table, cell, shown = 'held') {
  if (table.scene.board[cell.row]?.[cell.col] !== undefined) change(table, { cell, shown });
}

/** @param {ZeroTable} table */
export const lower = (table) => change(table, { shown: null });

/**
 * Places the bomb if it is shown at this cell, and otherwise shows it there.
 * @param {ZeroTable} table
 * @param {Cell} cell
 */
export function strike(table, cell) {
  const before = preview(table);
  aimAt(table, cell, table.local.shown ?? 'held');
  const now = preview(table);
  if (before && now && lineOf(before) === lineOf(now)) play(lineOf(now));
}

/**
 * @param {ZeroTable} table
 * @param {string} line
 */
export function takeUp(table, line) {
  const placement = placementOf(line);
  if (placement) {
    change(table, { bomb: placement.bomb.id, cell: centreOf(placement), shown: 'held' });
  }
}

/**
 * @param {ZeroTable} table
 * @param {Partial<Hand>} changes
 */
function change(table, changes) {
  Object.assign(table.local, changes);
  redraw();
}
