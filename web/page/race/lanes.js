// Everyone's progress, in as many columns as it takes to show them all at once.

import { watchLink } from '../app/routes.js';
import { isMe, isMyRace, state } from '../app/state.js';
import { games } from '../games/index.js';
import { botMark, placeView, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, resultOf } from '../ui/words.js';
import { minutesAndSeconds } from './clock.js';
import { byName, inOrder, labelOf, sharesPlace, sharesRank, totalOf } from './standings.js';
import { hasTables, resultAtTable } from './words.js';

/** The most racers that one, two and three columns hold. */
const CAPACITIES = [10, 24, 42];

const LEADERS = { columns: 4, rows: 2 };

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = '600 100px system-ui, "Segoe UI", Roboto, sans-serif';

/** @param {Race} race */
export function lanesView(race) {
  const total = race.standings.length;
  const columns = 1 + CAPACITIES.filter((most) => total > most).length;
  // Once a round of a series has ended, the points are what counts. At tables they always are.
  const goesByPoints = race.totals && (race.stage !== 'running' || hasTables(race));
  const isCompact = columns > 1;
  /** @type {(racer: Racer) => Lane} */
  const laneOf = (racer) => {
    if (!race.started) return { place: null, share: 0, figure: null };
    return (goesByPoints ? byPoints : byResult)(race, racer, isCompact);
  };
  const racers = goesByPoints ? bestFirst(race) : inOrder(race);
  const lanes = racers.map((racer) => laneView(race, racer, laneOf(racer)));
  return fieldView(race.started ? 'Standings' : 'Racers', lanes, columns);
}

/**
 * A strip of those with the most points, once anyone has a point.
 * @param {Race} race
 */
export function leadersView(race) {
  const lanes = bestFirst(race)
    .filter((racer) => totalOf(race, racer)?.points)
    .slice(0, LEADERS.columns * LEADERS.rows)
    .map((racer) => laneView(race, racer, byPoints(race, racer, true)));
  return (
    lanes.length > 0 &&
    h('div.leaders', h('h3', 'Leaders'), fieldView('Leaders', lanes, LEADERS.columns, LEADERS.rows))
  );
}

/**
 * @param {string | null} label
 * @param {Tag[]} lanes
 * @param {number} columns
 */
export function fieldView(label, lanes, columns, rows = Math.ceil(lanes.length / columns) || 1) {
  return h(
    'div.field-of-racers',
    h('ul.lanes', { 'aria-label': label, vars: { columns, rows } }, lanes),
  );
}

/** @param {Race} race */
function bestFirst(race) {
  const rankOf = (/** @type {Racer} */ racer) => totalOf(race, racer)?.rank ?? 0;
  // A table's progress says little, and must not shuffle those who are level.
  const racers = hasTables(race) ? byName(race) : inOrder(race);
  return racers.sort((a, b) => rankOf(a) - rankOf(b));
}

/** @typedef {{place: number | null, share: number, figure: Content, isOut?: boolean, isTied?: boolean}} Lane */

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {boolean} isCompact
 * @returns {Lane}
 */
function byPoints(race, racer, isCompact) {
  const { totals = [] } = race;
  const total = totalOf(race, racer);
  if (!total) return byResult(race, racer, isCompact);
  const { points, rank } = total;
  const latest = hasTables(race) && race.stage !== 'running' && resultAtTable(racer);
  return {
    place: points ? rank : null,
    isTied: sharesRank(totals, total),
    share: points / (totals[0].points || 1),
    figure: isCompact
      ? pointsView(points)
      : [latest && h('small', spoken('Last game: '), `${latest} · `), count(points, 'point')],
  };
}

/** @param {number} points */
export const pointsView = (points) => [
  h('b', points),
  h('small', { 'aria-hidden': 'true' }, ' pt'),
  spoken(' points'),
];

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {boolean} isCompact
 * @returns {Lane}
 */
function byResult(race, racer, isCompact) {
  const { rank, place, score, progress, spent, seconds, game } = racer;
  const { unit } = games[race.kind];
  const share = progress / 100;
  if (!rank) {
    const soFar = !isCompact && h('small', `${count(spent, unit)} · `);
    return { place: null, share, figure: game ? [soFar, `${progress}%`] : 'Waiting' };
  }
  if (score === null) {
    return { place: null, share, figure: h('small', resultOf(racer, unit)), isOut: true };
  }
  const time = h('small.time', ` · ${minutesAndSeconds(seconds ?? 0)}`);
  const figure = isCompact ? [score, spoken(` ${unit}s`)] : count(score, unit);
  return { place, isTied: sharesPlace(race, racer), share, figure: [figure, time] };
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {Lane} lane
 */
export function laneView(race, racer, lane) {
  const { open, stage, refereed } = race;
  const { handle, rank, game } = racer;
  const label = labelOf(race, racer);
  const { place, share, figure, isOut, isTied } = lane;
  const mine = isMe(racer);
  const isOpen = open || stage !== 'running' || mine || (refereed && isMyRace(race));
  // While tables play, each has one link of its own.
  const isAtTable = hasTables(race) && stage === 'running';
  const mayLook = isOpen && !isAtTable && state.connectAs === 'person';
  const name = [h('bdi', { vars: { ems: widthOf(label) } }, label), botMark(racer)];
  return h(
    'li',
    { key: handle, class: { mine, placed: place, out: isOut }, vars: { share } },
    place ? placeView(place, isTied) : h('span.place'),
    game && mayLook
      ? h('a.who', { href: watchLink(game) }, spoken(rank ? 'Replay ' : 'Watch '), name)
      : h('span.who', name),
    h('span.result-figure', figure),
  );
}

/**
 * A name's width in ems, by which one that is too long for its lane is made smaller, and never cut.
 * @param {string} name
 */
function widthOf(name) {
  if (!ruler) return name.length;
  // The ruler's em is 100 pixels, so this leaves 4% to spare.
  return ruler.measureText(name).width / 96;
}
