// Works out what a bomb would do, to show it before it is placed. The server plays it.

/** @typedef {{row: number, col: number}} Cell */
/** @typedef {Cell & {bomb: Bomb}} Placement `row` and `col` are of the bomb's top-left corner. */

/**
 * The same on every board, so they are asked for once.
 * @type {Bomb[]}
 */
export const bombs = [];

/** @param {Bomb} bomb */
export const halves = (bomb) => bomb.operation === 'divide';

/**
 * @param {Bomb} bomb
 * @param {number} value One of its cells.
 */
export const isLive = (bomb, value) => value !== bomb.blank;

/**
 * @param {Bomb} bomb
 * @param {Grid} board
 */
export function fits({ cells }, board) {
  return cells.length <= board.length && cells[0].length <= board[0].length;
}

/**
 * Centres a bomb on a cell, as nearly as the board's edges allow.
 * @param {Bomb} bomb
 * @param {Cell} cell
 * @param {Grid} board
 * @returns {Placement}
 */
export function centreOn(bomb, { row, col }, board) {
  /** @type {(at: number, size: number, room: number) => number} */
  const corner = (at, size, room) => Math.min(Math.max(at - middle(size), 0), room - size);
  return {
    bomb,
    row: corner(row, bomb.cells.length, board.length),
    col: corner(col, bomb.cells[0].length, board[0].length),
  };
}

/** @param {Placement} placement */
export function centreOf({ bomb, row, col }) {
  return { row: row + middle(bomb.cells.length), col: col + middle(bomb.cells[0].length) };
}

/** @param {number} size */
const middle = (size) => Math.floor((size - 1) / 2);

/**
 * The board afterwards, with null wherever the bomb does not reach.
 * @param {Placement} placement
 * @param {Grid} board
 */
export function blast({ bomb, row, col }, board) {
  return board.map((cells, r) =>
    cells.map((value, c) => {
      const force = bomb.cells[r - row]?.[c - col] ?? bomb.blank;
      if (!isLive(bomb, force)) return null;
      return halves(bomb) ? Math.floor(value / force) : value - force;
    }),
  );
}

/** @param {Placement} placement */
export const lineOf = ({ bomb, row, col }) => `${bomb.id} ${row} ${col}`;

/** @param {Placement} placement */
export const inWords = ({ bomb, row, col }) => `${bomb.name} at row ${row}, column ${col}`;

/**
 * @param {string} line
 * @returns {Placement | null}
 */
export function placementOf(line) {
  const [id, row, col] = line.split(' ').map(Number);
  return bombs[id] ? { bomb: bombs[id], row, col } : null;
}
