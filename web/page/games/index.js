// Every kind of game, by the server's word for it.

import { quest } from './quest/index.js';
import { zero } from './zero/index.js';

/** @type {Record<Kind, Game>} */
export const games = { quest, zero };

export const kinds = /** @type {Kind[]} */ (Object.keys(games));

/**
 * Lists may hold kinds of game that only a terminal can show.
 * @param {{kind: string}} row
 */
export const isKnown = ({ kind }) => Object.hasOwn(games, kind);
