// Draws a board, and on it what a bomb would do.

import { spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { blast, isLive, halves } from './bombs.js';

/** @import { Cell, Placement } from './bombs.js' */

/** Values from this one up share the deepest shade. */
const DEEPEST = 5;

/** @param {number} value */
const numeral = (value) => String(value).replace('-', '−');

/**
 * @param {Grid} board
 * @param {object} options
 * @param {string} options.label
 * @param {Placement | null} [options.placement]
 * @param {Props} [options.props]
 * @param {(cell: Cell) => Props} [options.cellProps]
 */
export function boardView(board, { label, placement, props, cellProps }) {
  const after = placement && blast(placement, board);
  const digits = String(Math.max(...board.flat())).length;
  const heads = board[0].map((_, col) => h('th', { scope: 'col' }, col));
  const rows = board.map((values, row) =>
    h(
      'tr',
      h('th', { scope: 'row' }, row),
      values.map((value, col) =>
        cellView(value, after?.[row][col] ?? null, cellProps?.({ row, col })),
      ),
    ),
  );
  return h(
    'div.board-frame',
    { vars: { rows: board.length, cols: board[0].length, digits } },
    h(
      'table.board',
      { 'aria-label': label, translate: 'no', ...props },
      h('thead', h('tr', h('th', spoken('Row')), heads)),
      h('tbody', rows),
    ),
  );
}

/**
 * @param {number} value
 * @param {number | null} next What the bomb in hand would leave, if it reaches this cell.
 * @param {Props} [props]
 */
function cellView(value, next, props) {
  const shown = next ?? value;
  const classes = { [`depth-${Math.min(shown, DEEPEST)}`]: shown >= 0, below: shown < 0 };
  return h(
    'td',
    { ...props, class: { ...props?.class, ...classes, under: next !== null } },
    next !== null && next !== value && [h('s', numeral(value)), spoken(' becomes ')],
    h('span.value', numeral(shown)),
    shown < 0 && icon('warning'),
  );
}

/**
 * A bomb's shape, in small.
 * @param {Bomb} bomb
 */
export function shapeView(bomb) {
  const { cells } = bomb;
  const [top, left] = [cells.length, cells[0].length].map((size) => (4 - size) * 5);
  const squares = cells.flatMap((forces, row) =>
    forces.map((force, col) => {
      const [x, y] = [left + col * 10, top + row * 10];
      if (!isLive(bomb, force)) return null;
      if (halves(bomb)) return h('circle', { cx: x + 5, cy: y + 5, r: 4.4 });
      const square = h('rect', { x: x + 0.6, y: y + 0.6, width: 8.8, height: 8.8, rx: 1.6 });
      return [square, force > 1 && h('text', { x: x + 5, y: y + 5.3 }, force)];
    }),
  );
  return h('svg.shape', { viewBox: '0 0 40 40', 'aria-hidden': 'true' }, squares);
}
