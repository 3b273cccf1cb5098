// The screen of a board: the steps so far, the board, and what can be done about it.

import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { boardView } from './board.js';
import { blast, placementOf } from './bombs.js';
import { resultView, toolsView } from './buttons.js';
import { captionView } from './caption.js';
import { clickOn, hoverOver, lower, mayPlace, preview } from './hand.js';
import { trayView } from './tray.js';

/** @import { Cell } from './bombs.js' */
/** @import { ZeroTable } from './hand.js' */

/** @param {ZeroTable} table */
export function stageView(table) {
  const { scene } = table;
  return h(
    'div.zero',
    meter(scene),
    liveBoard(table),
    captionView(table),
    h(
      'div.hand',
      scene.outcome ? resultView(table, scene.outcome) : [trayView(table), toolsView(table)],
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
    h('p', h('b', steps), ` of ${count(target, 'step')} `, h('small', note)),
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
  if (!mayPlace(table)) {
    return boardView(scene.board, { label: 'Board', cellProps: struck, props: { tabindex: 0 } });
  }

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
      onpointerdown: ({ pointerType }) => (local.isMouseDown = pointerType === 'mouse'),
      onpointerleave: () => local.shown === 'hovering' && lower(table),
    },
    cellProps: (cell) => ({
      id: `cell-${cell.row}-${cell.col}`,
      class: {
        ...struck(cell).class,
        aimed: isAimed(cell),
        advised: advice && advice[cell.row][cell.col] !== null,
      },
      onclick: () => clickOn(table, cell),
      onpointerenter: ({ pointerType }) => pointerType === 'mouse' && hoverOver(table, cell),
    }),
  });
}
