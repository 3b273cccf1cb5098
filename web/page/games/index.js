// Every kind of game, by the server's word for it.

import { raceInWords } from '../race/words.js';
import { nameList } from '../ui/words.js';
import { quest } from './quest/index.js';
import { rivals } from './rivals/index.js';
import { zero } from './zero/index.js';

/** @type {Record<CourseKind, CourseGame>} */
const courseGames = { quest, zero };

/** @type {typeof courseGames & Record<Kind, Game>} */
export const games = { ...courseGames, rivals };

export const kinds = /** @type {Kind[]} */ (Object.keys(games));
export const courseKinds = /** @type {CourseKind[]} */ (Object.keys(courseGames));

/**
 * Lists may hold kinds of game that only a terminal can show.
 * @param {{kind: string}} row
 */
export const isKnown = ({ kind }) => Object.hasOwn(games, kind);

/**
 * What a game is called, and what goes under that. Rivals is mostly played in a labyrinth that has
 * no name.
 * @param {{kind: Kind, name: string}} row
 */
export function titlesOf({ kind, name }) {
  const { title } = games[kind];
  if (kind !== 'rivals') return [name, title];
  return [title, name === 'new' ? 'A new labyrinth' : name];
}

/**
 * Who plays a game, in words.
 * @param {{players: string[], crowd?: boolean, house?: boolean}} game
 */
export function playersOf({ players, crowd, house }, most = 4) {
  if (house) return 'House quest';
  return crowd ? 'Crowd quest' : nameList(players, most);
}

/**
 * `a race on spark`, `a table of Rivals`.
 * @param {{kind: Kind, name: string, race: boolean | number | null}} gathering
 */
export function gatheringInWords({ kind, name, race }) {
  if (race) return `a ${raceInWords({ kind, name })}`;
  return kind === 'rivals' ? 'a table of Rivals' : `a Fellowship in ${name}`;
}
