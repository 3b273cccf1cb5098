// What a race and its parts are called, which is not the same in Rivals.

import { capital } from '../ui/words.js';

const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th'];

/** @type {Record<string, string>} */
const UNPLACED = { undelivered: 'no winner', out_of_time: 'out of time' };

/**
 * Its racers meet at tables, and do not each have a game of their own.
 * @param {{kind: Kind}} race
 */
export const hasTables = ({ kind }) => kind === 'rivals';

/** @param {{kind: Kind}} race */
export const raceWord = (race) => (hasTables(race) ? 'series' : 'race');

/**
 * A game of Rivals has rounds of its own, so a series of them counts games.
 * @param {{kind: Kind}} race
 */
export const roundWord = (race) => (hasTables(race) ? 'game' : 'round');

/**
 * `race on spark`, `series of Rivals`.
 * @param {{kind: Kind, name: string}} race
 */
export const raceInWords = (race) =>
  hasTables(race) ? 'series of Rivals' : `race on ${race.name}`;

/** @param {number} place At a table. */
export const ordinal = (place) => ORDINALS[place - 1];

/**
 * `Won`, `2nd`, `Resigned`, or nothing for someone who has no result in the latest game.
 * @param {Racer} racer
 */
export function resultAtTable({ game, place, outcome }) {
  if (!game || !outcome) return '';
  if (place) return outcome === 'delivered' ? 'Won' : ordinal(place);
  return capital(UNPLACED[outcome] ?? outcome);
}
