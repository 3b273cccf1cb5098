// Who is in a race, who waits to be, and in what order: as a panel beside a game, and for its screen.

import { admit } from '../app/actions.js';
import { isMe, state } from '../app/state.js';
import { games } from '../games/index.js';
import { botMark, button, dataTable, panel, placeView } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { resultOf } from '../ui/words.js';
import { hasTables } from './words.js';

/** @param {Race} race */
export function racePanel(race) {
  if (hasTables(race)) return pointsPanel(race, race.standings);
  const rows = inOrder(race).map((racer) => {
    const { handle, rank, place, progress } = racer;
    const bar = h('progress', { max: 100, value: progress, 'aria-label': `${progress}%` });
    const result = rank ? resultOf(racer, games[race.kind].unit) : bar;
    const cells = [
      place ? placeView(place, sharesPlace(race, racer)) : '–',
      [h('bdi', labelOf(race, racer)), botMark(racer)],
      result,
    ];
    return { key: handle, mine: isMe(racer), cells };
  });
  return panel(
    'Race',
    admitButtons(race),
    dataTable('Standings', ['Place', 'Player', 'Progress'], rows),
  );
}

/**
 * Places at different tables make no order, so a series of Rivals goes by its points.
 * @param {Race} race
 * @param {Racer[]} racers
 */
export function pointsPanel(race, racers) {
  const { totals = [] } = race;
  const rows = totals.flatMap((total) => {
    const { handle, rank, points } = total;
    const racer = racers.find((each) => each.handle === handle);
    if (!racer) return [];
    const cells = [
      points ? placeView(rank, sharesRank(totals, total)) : '–',
      [h('bdi', labelOf(race, racer)), botMark(racer)],
      points,
    ];
    return { key: handle, mine: isMe(racer), cells };
  });
  return panel(
    'Series',
    admitButtons(race),
    dataTable('Standings', ['Place', 'Player', 'Points'], rows),
  );
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
export const totalOf = ({ totals }, { handle }) => totals?.find((it) => it.handle === handle);

/**
 * @param {Total[]} totals
 * @param {Total} total
 */
export const sharesRank = (totals, { rank }) => totals.filter((it) => it.rank === rank).length > 1;

/**
 * A racer's name, with their handle if another has that name too.
 * @param {Race} race
 * @param {Racer} racer
 */
export function labelOf({ standings }, { player, handle }) {
  const hasNamesake = standings.some((other) => other.player === player && other.handle !== handle);
  return hasNamesake && handle !== player ? `${player} (${handle})` : player;
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
export const sharesPlace = ({ standings }, { handle, place }) =>
  standings.some((other) => other.place === place && other.handle !== handle);

/**
 * Those still playing come between the successes and the failures, the furthest first.
 * @param {Race} race
 */
export function inOrder({ standings }) {
  // Progress runs from 0 to 100.
  const sortKey = (/** @type {Racer} */ { rank, score, progress }) => {
    if (!rank) return progress;
    return score === null ? -1 : 101;
  };
  return standings.toSorted((a, b) => sortKey(b) - sortKey(a));
}

/** @param {Race} race */
export const byName = ({ standings }) =>
  standings.toSorted((a, b) => a.player.localeCompare(b.player));

/**
 * Those who wait for this player to admit them.
 * @param {Race} race
 */
export function latecomersOf({ race, over, standings }) {
  const isOutside = (/** @type {string} */ handle) =>
    standings.every((racer) => racer.handle !== handle);
  return state.latecomers.filter((late) => late.race === race && !over && isOutside(late.handle));
}

/** @param {Race} race */
export const admitButtons = (race, most = Infinity) =>
  latecomersOf(race)
    .slice(0, most)
    .map((late) => button(`Admit ${late.player}`, () => admit(late)));
