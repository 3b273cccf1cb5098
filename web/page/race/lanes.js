// Everyone's progress, in as many columns as it takes to show them all at once.

import { watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { games } from '../games/index.js';
import { inOrder, minutesAndSeconds, placeView } from '../screens/race.js';
import { spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, resultOf } from '../ui/words.js';

/** The most racers that one, two and three columns hold. */
const CAPACITIES = [10, 24, 39];

/** @param {Race} race */
export function lanesView(race) {
  const total = race.standings.length;
  const columns = 1 + CAPACITIES.filter((most) => total > most).length;
  // Once a round of a series has ended, the points are what counts.
  const totals = race.stage === 'running' ? undefined : race.totals;
  const totalOf = (/** @type {Racer} */ { player }) => totals?.find((it) => it.player === player);
  const racers = inOrder(race).sort((a, b) => (totalOf(a)?.rank ?? 0) - (totalOf(b)?.rank ?? 0));
  const lanes = racers.map((racer) => {
    const points = totalOf(racer);
    const lane = points
      ? byPoints(points, totals?.[0].points ?? 0)
      : byResult(race, racer, columns > 2);
    return laneView(race, racer, lane);
  });
  const vars = { columns, rows: Math.ceil(total / columns) };
  return h('ul.lanes', { 'aria-label': 'Standings', vars }, lanes);
}

/** @typedef {{place: number | null, share: number, figure: Content, isOut?: boolean}} Lane */

/**
 * @param {Total} total
 * @param {number} most
 * @returns {Lane}
 */
function byPoints({ points, rank }, most) {
  return { place: points ? rank : null, share: points / (most || 1), figure: count(points, 'point') };
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {boolean} isNarrow
 * @returns {Lane}
 */
function byResult({ kind }, racer, isNarrow) {
  const { rank, score, progress, spent, seconds, game } = racer;
  const { unit } = games[kind];
  const share = progress / 100;
  if (!rank) {
    const soFar = !isNarrow && h('small', `${count(spent, unit)} · `);
    return { place: null, share, figure: game ? [soFar, `${progress}%`] : 'Waiting' };
  }
  // A failure has a rank, but no place.
  if (score === null) return { place: null, share, figure: resultOf(racer, unit), isOut: true };
  const time = h('small', ` ${minutesAndSeconds(seconds ?? 0)}`);
  const figure = isNarrow ? [score, spoken(` ${unit}s`)] : count(score, unit);
  return { place: rank, share, figure: [figure, time] };
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {Lane} lane
 */
function laneView({ open, stage, refereed, owner }, { player, rank, game }, lane) {
  const { place, share, figure, isOut } = lane;
  const mine = player === state.me.name;
  const mayLook = open || stage !== 'running' || mine || (refereed && owner === state.me.name);
  const name = h('bdi', player);
  return h(
    'li',
    { key: player, class: { mine, placed: place, out: isOut }, vars: { share } },
    place ? placeView(place) : h('span.place'),
    game && mayLook
      ? h('a.who', { href: watchLink(game) }, spoken(rank ? 'Replay ' : 'Watch '), name)
      : h('span.who', name),
    h('span.result-figure', figure),
  );
}
