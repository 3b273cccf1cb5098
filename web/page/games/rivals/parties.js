// Who is who at a table of Rivals.

import { h } from '../../ui/dom.js';
import { count, nameList } from '../../ui/words.js';

/** @import { RivalsTable } from './index.js' */

export const LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'];

/** @param {RivalsTable} table */
export function myParty({ role, scene, seat }) {
  if (role !== 'player') return undefined;
  return scene.parties?.find(({ player }) => player === seat);
}

/**
 * @param {RivalsScene} scene
 * @param {string} letter
 */
export function partyName({ parties }, letter) {
  const player = parties?.find(({ party }) => party === letter)?.player;
  return player ? nameList([player]) : `Computer ${letter}`;
}

/**
 * A party's letter, on its colour.
 * @param {string} letter
 */
export const crest = (letter) => h(`span.crest.of-${letter}`, letter);

/**
 * @param {RivalsScene} scene
 * @param {number} cave
 */
export const caveAt = (scene, cave) => scene.caves.find((each) => each.cave === cave);

/** @param {RivalsScene} scene */
export const carrierOf = ({ parties, code }) => parties?.find(({ party }) => party === code.party);

/**
 * `2 moves from home`, `at home`.
 * @param {number} moves
 * @param {string} place
 */
export const distance = (moves, place) =>
  `${moves ? `${count(moves, 'move')} from` : 'at'} ${place}`;
