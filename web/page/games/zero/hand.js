// The bomb in a player's hand, and where it is aimed.
//
// One rule serves mouse, touch and keyboard: a bomb is placed only on the cell where it is already
// aimed. A mouse aims it by hovering, and a finger by a first tap.

import { play } from '../../app/actions.js';
import { redraw } from '../../app/state.js';
import { bombs, centreOf, centreOn, fits, lineOf, placementOf } from './bombs.js';

/** @import { Cell } from './bombs.js' */

/**
 * @typedef {object} Hand
 * @property {number} bomb
 * @property {Cell} cell
 * @property {'hovering' | 'held' | null} shown A hovering bomb goes when the mouse leaves the board.
 * @property {boolean} isAimed Whether this very bomb was put on this cell, by more than hovering.
 * @property {boolean} isMouseDown Whether the click to come is a mouse's.
 */
/** @typedef {Table<ZeroScene, Hand>} ZeroTable */

/** The single cell, which fits every board and is the easiest to understand. */
const FIRST_BOMB = 5;

/** @returns {Hand} */
export const emptyHand = () => ({
  bomb: FIRST_BOMB,
  cell: { row: 0, col: 0 },
  shown: null,
  isAimed: false,
  isMouseDown: false,
});

/** @param {ZeroTable} table */
export const mayPlace = (table) =>
  table.isMyTurn && table.scene.phase === 'zero' && bombs.length > 0;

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
  if (bombs[id] && fits(bombs[id], table.scene.board)) change(table, { bomb: id, isAimed: false });
}

/**
 * @param {ZeroTable} table
 * @param {Cell} cell
 */
export function aimAt(table, cell) {
  if (table.scene.board[cell.row]?.[cell.col] !== undefined) {
    change(table, { cell, shown: 'held', isAimed: true });
  }
}

/**
 * An iPhone also reports a mouse coming to each cell that is tapped, so this must neither aim the
 * bomb nor undo the aim.
 * @param {ZeroTable} table
 * @param {Cell} cell
 */
export function hoverOver(table, cell) {
  if (!isShownAt(table, cell)) change(table, { cell, shown: 'hovering', isAimed: false });
}

/** @param {ZeroTable} table */
export const lower = (table) => change(table, { shown: null, isAimed: false });

/**
 * @param {ZeroTable} table
 * @param {Cell} cell
 */
export function clickOn(table, cell) {
  const { isAimed, isMouseDown } = table.local;
  table.local.isMouseDown = false;
  if (isShownAt(table, cell) && (isAimed || isMouseDown)) place(table);
  else aimAt(table, cell);
}

/**
 * Places the bomb as it is shown, or shows it if it is not.
 * @param {ZeroTable} table
 */
export function place(table) {
  const placement = preview(table);
  if (placement) play(lineOf(placement));
  else aimAt(table, table.local.cell);
}

/**
 * @param {ZeroTable} table
 * @param {Cell} cell
 */
const isShownAt = ({ local }, { row, col }) =>
  local.shown && local.cell.row === row && local.cell.col === col;

/**
 * @param {ZeroTable} table
 * @param {string} line
 */
export function aimAsHinted(table, line) {
  const placement = placementOf(line);
  if (placement) {
    change(table, {
      bomb: placement.bomb.id,
      cell: centreOf(placement),
      shown: 'held',
      isAimed: true,
    });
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
