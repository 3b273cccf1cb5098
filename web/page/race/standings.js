// Who is in a race, in what order, and who waits to be let in.

import { admit } from '../app/actions.js';
import { state } from '../app/state.js';
import { button } from '../ui/controls.js';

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
