// Everyone's progress, in as many columns as it takes to show them all at once.

import { watchLink } from '../app/routes.js';
import { isMe, isMyRace, state } from '../app/state.js';
import { games } from '../games/index.js';
import { placeView, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, resultOf } from '../ui/words.js';
import { inOrder, labelOf, minutesAndSeconds, sharesPlace } from './standings.js';

/** The most racers that one, two and three columns hold. */
const CAPACITIES = [10, 24, 42];

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = '600 100px system-ui, "Segoe UI", Roboto, sans-serif';

/** @param {Race} race */
export function lanesView(race) {
  const total = race.standings.length;
  const columns = 1 + CAPACITIES.filter((most) => total > most).length;
  // Once a round of a series has ended, the points are what counts.
  const totals = race.stage === 'running' ? undefined : race.totals;
  const totalOf = (/** @type {Racer} */ { handle }) => totals?.find((it) => it.handle === handle);
  const racers = inOrder(race).sort((a, b) => (totalOf(a)?.rank ?? 0) - (totalOf(b)?.rank ?? 0));
  const isNarrow = columns > 1;
  /** @type {(racer: Racer) => Lane} */
  const laneOf = (racer) => {
    const points = totalOf(racer);
    if (!race.started) return { place: null, share: 0, figure: null };
    return points && totals ? byPoints(points, totals, isNarrow) : byResult(race, racer, isNarrow);
  };
  const lanes = racers.map((racer) => laneView(race, racer, laneOf(racer)));
  const vars = { columns, rows: Math.max(1, Math.ceil(total / columns)) };
  return h(
    'div.field-of-racers',
    h('ul.lanes', { 'aria-label': race.started ? 'Standings' : 'Racers', vars }, lanes),
  );
}

/** @typedef {{place: number | null, share: number, figure: Content, isOut?: boolean, isTied?: boolean}} Lane */

/**
 * @param {Total} total
 * @param {Total[]} totals Best first.
 * @param {boolean} isNarrow
 * @returns {Lane}
 */
function byPoints({ points, rank }, totals, isNarrow) {
  return {
    place: points ? rank : null,
    isTied: totals.filter((other) => other.rank === rank).length > 1,
    share: points / (totals[0].points || 1),
    figure: isNarrow
      ? [h('b', points), h('small', { 'aria-hidden': 'true' }, ' pt'), spoken(' points')]
      : count(points, 'point'),
  };
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {boolean} isNarrow
 * @returns {Lane}
 */
function byResult(race, racer, isNarrow) {
  const { rank, place, score, progress, spent, seconds, game } = racer;
  const { unit } = games[race.kind];
  const share = progress / 100;
  if (!rank) {
    const soFar = !isNarrow && h('small', `${count(spent, unit)} · `);
    return { place: null, share, figure: game ? [soFar, `${progress}%`] : 'Waiting' };
  }
  if (score === null) {
    return { place: null, share, figure: h('small', resultOf(racer, unit)), isOut: true };
  }
  const time = h('small.time', ` · ${minutesAndSeconds(seconds ?? 0)}`);
  const figure = isNarrow ? [score, spoken(` ${unit}s`)] : count(score, unit);
  return { place, isTied: sharesPlace(race, racer), share, figure: [figure, time] };
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {Lane} lane
 */
function laneView(race, racer, lane) {
  const { open, stage, refereed } = race;
  const { handle, rank, game } = racer;
  const label = labelOf(race, racer);
  const { place, share, figure, isOut, isTied } = lane;
  const mine = isMe(racer);
  const isOpen = open || stage !== 'running' || mine || (refereed && isMyRace(race));
  const mayLook = isOpen && state.connectAs === 'person';
  const name = h('bdi', { vars: { ems: widthOf(label) } }, label);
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
  return ruler.measureText(name).width / 96;
}
