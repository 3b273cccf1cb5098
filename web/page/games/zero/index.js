// Set All to Zero.

import { COMPASS } from '../../map/layout.js';
import { h } from '../../ui/dom.js';
import { focusHome } from '../../ui/focus.js';
import { count } from '../../ui/words.js';
import { ARROWS, askForHint } from '../parts.js';
import { bombs } from './bombs.js';
import { undo } from './buttons.js';
import { aimAt, emptyHand, lower, mayPlace, pick, place, aimAsHinted } from './hand.js';
import { stageView } from './stage.js';

/** @import { Hand, ZeroTable } from './hand.js' */

const RULES = [
  'Turn every number into 0, within the target number of steps. If any goes below zero, the board is lost.',
  'A Bomb takes 1 from each cell under it, or 2 where it says so, and costs 1 step.',
  'A SuperBomb halves each cell under it, rounding down, and costs 2 steps. It can never go below zero.',
  'Bombs never run out. With a finger, tap once to see the effect and again to place.',
];

const EMBLEM = [0, 1, 0, 1, 4, 2, 0, 2, 1];

/** @type {CourseGame<ZeroScene, Hand>} */
export const zero = {
  title: 'Set All to Zero',
  pitch: 'Bomb a board of numbers down to nothing, in as few steps as it can be done.',
  ground: 'board',
  unit: 'step',
  shared: false,

  keys: [
    ['0 to 8', 'Pick a bomb'],
    ['← ↑ → ↓', 'Aim it'],
    ['Enter or Space', 'Place it'],
    ['U', 'Undo'],
    ['H', 'Hint'],
  ],

  art: () =>
    h(
      'span.emblem',
      { 'aria-hidden': 'true', 'data-theme': 'light' },
      EMBLEM.map((n) => h(`i.depth-${n}`, n)),
    ),
  rules: RULES,
  describe: ({ height, width, target = 0 }) => `${height}×${width} · ${count(target, 'step')}`,
  begin: emptyHand,
  missing: () => (bombs.length > 0 ? null : 'items'),
  moment: () => null,
  stage: stageView,
  facts: () => null,

  learn(table, message) {
    // A move's result is shown plain, with no preview over it.
    if (message.type === 'scene' && !table.hint) lower(table);
    if (message.type !== 'info') return;
    if (message.topic === 'hint') aimAsHinted(table, message.move);
    if (message.topic === 'items' && bombs.length === 0) bombs.push(...message.items);
  },

  press(table, key, event) {
    if (!table.isMyTurn) return false;
    if (key !== 'u' && key !== 'h') return mayPlace(table) && steer(table, key, event);
    if (event.repeat) return true;
    if (key === 'u') undo(table);
    else askForHint(table);
    return true;
  },
};

/**
 * @param {ZeroTable} table
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function steer(table, key, { target, repeat }) {
  const { cell } = table.local;
  if (/^\d$/.test(key)) {
    pick(table, Number(key));
    aimAt(table, cell);
  } else if (key in ARROWS) {
    const { x, y } = COMPASS[ARROWS[key]];
    // The first arrow only shows where the bomb is.
    aimAt(table, table.local.shown ? { row: cell.row + y, col: cell.col + x } : cell);
  } else if (key === 'Escape') {
    lower(table);
  } else if (key === 'Enter' || key === ' ') {
    if (target instanceof Element && target.matches('a, button, input, summary')) return false;
    if (!repeat) place(table);
  } else {
    return false;
  }
  // Enter should now place the bomb, and not press whatever button was last clicked.
  focusHome();
  // A large board scrolls, and the aim must stay in sight.
  requestAnimationFrame(() =>
    document.querySelector('.aimed')?.scrollIntoView({ block: 'nearest' }),
  );
  return true;
}
