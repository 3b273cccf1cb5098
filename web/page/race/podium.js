// The first three places, and the winner's play beside the best possible.

import { podiumOf } from '../app/lists.js';
import { redraw, state, update } from '../app/state.js';
import { games } from '../games/index.js';
import { MOUNT_API } from '../games/quest/lore.js';
import { boardView } from '../games/zero/board.js';
import { botMark, button, iconButton, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';
import { minutesAndSeconds } from './clock.js';
import { hasTables } from './words.js';

const STEP_MS = 1500;

/** Up to this many names stand on three steps of one width. More need the room of a wider step. */
const MAX_ON_EVEN_STEPS = 6;

/** The room that a bot's mark takes, in letters of a name. */
const MARK_LENGTH = 4;

let isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
let timer = 0;

/**
 * Those in first place. Several can share it in a series.
 * @param {Race} race
 */
export function leadersOf({ totals, standings }) {
  const first = totals
    ? totals.filter(({ rank, points }) => rank === 1 && points > 0)
    : standings.filter(({ rank, score }) => rank === 1 && score !== null);
  return first.map(({ player }) => player);
}

/**
 * Shows the podium in place of the standings, or those again. The choice ends with its round.
 * @param {Race} race
 */
export function podiumSwitch(race) {
  const podium = podiumOf(race);
  const flip = () => podium && update({ podium: { ...podium, isChosen: !podium.isChosen } });
  return button(podium?.isChosen ? 'Standings' : 'Podium', flip, {
    icon: 'cup',
    disabled: !podium,
  });
}

/** @param {Race} race */
export function podiumView(race) {
  const podium = podiumOf(race)?.answer;
  if (!podium) return h('div.finale');
  const { places } = podium;
  const isEven = places.length <= MAX_ON_EVEN_STEPS;
  const steps = [1, 2, 3].map((rank) => {
    const tied = places.filter((place) => place.rank === rank);
    if (tied.length > 0) return stepView(race, tied, isEven ? 1 : Math.min(tied.length, 6));
    return isEven && emptyStep(rank);
  });
  return h(
    'div.finale',
    places.length > 0
      ? h('ol.podium', { 'aria-label': 'Podium' }, steps)
      : h('p.empty', hasTables(race) ? 'No one has a point.' : 'No one succeeded.'),
    playsView(race, podium),
  );
}

/**
 * A tie leaves a rank to no one. Its step stays, which keeps the winner in the middle.
 * @param {number} rank
 */
const emptyStep = (rank) =>
  h(`li.rank-${rank}`, { 'aria-hidden': 'true', vars: { width: 1 } }, h('span.plinth'));

/**
 * @param {Race} race
 * @param {Podium['places']} tied All who have one rank.
 * @param {number} width Beside that of the other steps.
 */
function stepView({ kind }, tied, width) {
  const [{ rank, score, seconds, points }] = tied;
  const longest = Math.max(
    ...tied.map(({ player, bot }) => player.length + (bot ? MARK_LENGTH : 0)),
  );
  const result =
    points === null
      ? `${count(score ?? 0, games[kind].unit)} · ${minutesAndSeconds(seconds ?? 0)}`
      : count(points, 'point');
  return h(
    'li',
    {
      key: rank,
      class: { [`rank-${rank}`]: true, shared: tied.length > 2 },
      vars: { width },
    },
    rank === 1 && icon('cup'),
    h(
      'b',
      { vars: { length: longest } },
      tied.map((place) => [h('span', h('bdi', place.player), botMark(place)), ' ']),
    ),
    h('small', result),
    h('span.plinth', spoken(tied.length > 1 ? 'Tied for place ' : 'Place '), rank),
  );
}

/**
 * @param {Race} race
 * @param {Podium} podium
 */
function playsView({ kind, puzzle, standings }, { winner, best }) {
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
