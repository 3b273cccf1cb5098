// The first three, and the winner's play beside the best possible.

import { redraw } from '../app/state.js';
import { games } from '../games/index.js';
import { boardView } from '../games/zero/board.js';
import { isIdle, task } from '../net/session.js';
import { minutesAndSeconds } from '../screens/race.js';
import { iconButton, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';

const STEP_MS = 1500;
const MOUNT_API = 100;

/** The round whose podium has been asked for, its answer, and how far its plays have been shown. */
let shown = { round: '', podium: /** @type {Podium | undefined} */ (undefined), step: 0 };
let isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
let timer = 0;

/**
 * Several can share a series.
 * @param {Race} race
 */
export function winnersOf({ totals, standings }) {
  const first = totals
    ? totals.filter(({ rank, points }) => rank === 1 && points > 0)
    : standings.filter(({ rank, score }) => rank === 1 && score !== null);
  return first.map(({ player }) => player);
}

/** @param {Race} race */
export function podiumView(race) {
  const podium = podiumOf(race);
  if (!podium) return h('div.finale');
  const steps = podium.places.map((place, at) => stepView(race, place, at));
  return h(
    'div.finale',
    steps.length > 0
      ? h('ol.podium', { 'aria-label': 'Podium' }, steps)
      : h('p.empty', 'No one succeeded.'),
    playsView(race, podium),
  );
}

/**
 * Asks the server, the first time that a round's is wanted.
 * @param {Race} race
 */
function podiumOf({ race, round = 1, stage, standings }) {
  const wanted = `${race} ${round} ${stage} ${standings.length}`;
  if (shown.round !== wanted && isIdle()) {
    task(async (send) => {
      shown = { round: wanted, podium: (await send(`podium ${race}`)).info('podium'), step: 0 };
    });
  }
  return shown.round === wanted ? shown.podium : undefined;
}

/**
 * @param {Race} race
 * @param {Podium['places'][0]} place
 * @param {number} at
 */
function stepView({ kind }, { rank, player, score, seconds, points }, at) {
  const result =
    points === null
      ? `${count(score ?? 0, games[kind].unit)} · ${minutesAndSeconds(seconds ?? 0)}`
      : count(points, 'point');
  return h(
    'li',
    { key: player, class: { [`rank-${rank}`]: true }, vars: { order: [1, 0, 2][at] } },
    rank === 1 && icon('cup'),
    h('b', { vars: { length: player.length } }, h('bdi', player)),
    h('small', result),
    h('span.plinth', spoken('Place '), rank),
  );
}

/**
 * @param {Race} race
 * @param {Podium} podium
 */
function playsView({ kind, puzzle }, { winner, best }) {
  /** @type {[Content, Plan | null][]} */
  const titled = [
    [winner && h('bdi', winner.player), winner],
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
  const board = start.map((row) => [...row]);
  for (const { changes = [] } of moves.slice(0, shown.step)) {
    for (const [row, col, , now] of changes) board[row][col] = now;
  }
  const move = moves[shown.step - 1];
  const isHit = (/** @type {{row: number, col: number}} */ { row, col }) =>
    move?.changes?.some(([r, c]) => r === row && c === col);
  const [item, row, col] = move?.move.split(' ') ?? [];
  const atRest = shown.step === 0 ? 'Start' : 'Done';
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
    shown.step = (shown.step + by + last + 1) % (last + 1);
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
    h('small', `Move ${shown.step} of ${last}`),
  );
}
