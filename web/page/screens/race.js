// What a racer sees of their race beside their own game. The big screen is fetched when it is wanted.

import { attempt, request } from '../app/actions.js';
import { root } from '../app/routes.js';
import { redraw, state, toast } from '../app/state.js';
import { games } from '../games/index.js';
import { dataTable, panel } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { resultOf } from '../ui/words.js';
import { loadingLayout } from './notices.js';

const HURRY_SECONDS = 10;

/** @type {typeof import('../race/index.js') | undefined} */
let bigScreen;
/** @type {Promise<unknown> | undefined} */
let fetching;
let tick = 0;

/**
 * @param {Extract<AppScreen, {is: 'race'}>} screen
 * @returns {Layout}
 */
export function raceLayout(screen) {
  const race = state.races.get(screen.id);
  if (race && bigScreen) return bigScreen.layout(race, screen);
  fetching ??= fetchBigScreen().then(redraw, () => toast('The race did not load. Reload the page.'));
  return loadingLayout();
}

async function fetchBigScreen() {
  const styles = new Promise((onload, onerror) => {
    const props = { rel: 'stylesheet', href: `${root}static/css/race.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement('link'), props));
  });
  [bigScreen] = await Promise.all([import('../race/index.js'), styles]);
}

/** @param {Race} race */
export function racePanel(race) {
  const rows = inOrder(race).map((racer) => {
    const { player, rank, score, progress } = racer;
    const bar = h('progress', { max: 100, value: progress, 'aria-label': `${progress}%` });
    const result = rank ? resultOf(racer, games[race.kind].unit) : bar;
    const cells = [score !== null && rank ? placeView(rank) : '–', h('bdi', player), result];
    return { key: player, mine: player === state.me.name, cells };
  });
  return panel(
    'Race',
    race.rounds && h('p', `Round ${race.round} of ${race.rounds}`),
    dataTable('Standings', ['Place', 'Player', 'Progress'], rows),
  );
}

/**
 * Those still playing come between the successes and the failures, the furthest first.
 * @param {Race} race
 */
export function inOrder({ standings }) {
  const worth = (/** @type {Racer} */ { rank, score, progress }) => {
    if (!rank) return progress;
    return score === null ? -1 : 101;
  };
  return standings.toSorted((a, b) => worth(b) - worth(a));
}

/**
 * The time left or, with no limit, the time gone.
 * @param {Race} race
 */
export function clockView({ seconds, seconds_left, heardAt = 0 }) {
  const since = (performance.now() - heardAt) / 1000;
  // Each drawing asks for the next, so the ticking stops when the clock leaves the screen.
  clearTimeout(tick);
  tick = setTimeout(redraw, 1000 * (1 - (((seconds ?? 0) + since) % 1)) + 20);
  const left = seconds_left === null ? null : Math.ceil(Math.max(0, seconds_left - since));
  return h(
    'span.race-clock',
    { role: 'timer', class: { problem: left !== null && left <= HURRY_SECONDS } },
    h('b', minutesAndSeconds(left ?? (seconds ?? 0) + since)),
    left !== null && h('small', ' left'),
  );
}

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** @param {number} rank */
export const placeView = (rank) => h('span.place', { class: { first: rank === 1 } }, rank);

/** @param {string} player */
export function admit(player) {
  return request(async (send) => {
    const { error } = await attempt(send, `admit ${player}`);
    if (error) return;
    state.talk = state.talk.filter((it) => !('player' in it) || it.player !== player);
    toast(`${player} can now join.`);
  });
}
