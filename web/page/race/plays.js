// Beside a podium: the winner's play, and the best possible.

import { redraw, state } from '../app/state.js';
import { games } from '../games/index.js';
import { MOUNT_API } from '../games/quest/lore.js';
import { boardView } from '../games/zero/board.js';
import { botMark, iconButton, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';

const STEP_MS = 1500;

let isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
let timer = 0;

/**
 * @param {Race} race
 * @param {Podium} podium
 */
export function playsView({ kind, puzzle, standings }, { winner, best }) {
  const racer = standings.find(({ game }) => game === winner?.game);
  /** @type {[Content, Plan | null][]} */
  const titled = [
    [winner && [h('bdi', winner.player), botMark(racer)], winner],
    [best?.proven ? 'Best possible' : 'Best known', best],
  ];
  const plans = titled.flatMap(([title, plan]) => (plan ? [{ title, plan }] : []));
  if (plans.length === 0) return null;
  const board = puzzle?.board;
  const sections = plans.map(({ title, plan }, at) =>
    h(
      'section',
      h('h3', title, h('small', ` ${count(plan.score, games[kind].unit)}`)),
      board ? boardAt(board, plan, `Play ${at + 1}`) : routeView(plan),
    ),
  );
  const last = Math.max(...plans.map(({ plan }) => plan.moves.length));
  return h('div.plays', sections, board && stepper(last));
}

/**
 * The board once the move at hand is made, with the cells that it changed marked.
 * @param {Grid} start
 * @param {Plan} plan
 * @param {string} label
 */
function boardAt(start, { moves }, label) {
  const step = state.podium?.step ?? 0;
  const board = start.map((row) => [...row]);
  for (const { changes = [] } of moves.slice(0, step)) {
    for (const [row, col, , now] of changes) board[row][col] = now;
  }
  const move = moves[step - 1];
  const isHit = (/** @type {{row: number, col: number}} */ { row, col }) =>
    move?.changes?.some(([r, c]) => r === row && c === col);
  const [item, row, col] = move?.move.split(' ') ?? [];
  const atRest = step === 0 ? 'Start' : 'Done';
  const caption = move ? `Bomb ${item} at row ${row}, column ${col}` : atRest;
  return [
    boardView(board, { label, cellProps: (cell) => ({ class: { hit: isHit(cell) } }) }),
    h('small', caption),
  ];
}

/** @param {Plan} plan */
function routeView({ moves }) {
  const legs = moves.map(({ move, cave }) =>
    h(
      'li',
      icon(/** @type {Direction} */ (move)),
      spoken(`${move} to `),
      cave === MOUNT_API ? 'Mount Api' : cave,
    ),
  );
  return h('ol.route', legs);
}

/**
 * Both plays move together, round and round.
 * @param {number} last
 */
function stepper(last) {
  const stepBy = (/** @type {number} */ by) => {
    if (state.podium) state.podium.step = (state.podium.step + by + last + 1) % (last + 1);
    redraw();
  };
  const byHand = (/** @type {number} */ by) => {
    isPlaying = false;
    stepBy(by);
  };
  const toggle = () => {
    isPlaying = !isPlaying;
    redraw();
  };
  // Each drawing asks for the next, so the stepping stops when the podium leaves the screen.
  timer ||= setTimeout(() => {
    timer = 0;
    if (isPlaying) stepBy(1);
  }, STEP_MS);
  return h(
    'div.buttons',
    iconButton('back', 'Previous move', () => byHand(-1)),
    iconButton(isPlaying ? 'pause' : 'play', isPlaying ? 'Pause' : 'Play', toggle),
    iconButton('forward', 'Next move', () => byHand(1)),
    h('small', `Move ${state.podium?.step} of ${last}`),
  );
}
