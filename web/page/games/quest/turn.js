// Which of a quest's moves are this player's to make, or this watcher's to vote for.

import { mayOnlyWatch, state } from '../../app/state.js';

/** @import { QuestTable } from './index.js' */

/** @param {QuestTable} table */
export const mayVote = ({ openVote }) =>
  openVote !== null && state.connectAs === 'person' && !mayOnlyWatch();

/** @param {QuestTable} table */
export const isAsked = (table) => table.isMyTurn || mayVote(table);

/**
 * @param {QuestTable} table
 * @param {string} line
 */
export function mayPlay(table, line) {
  const { options = [], reserved = {} } = table.scene;
  const isOpenToMe = !Object.hasOwn(reserved, line) || reserved[line] === table.seat;
  return isAsked(table) && options.includes(line) && isOpenToMe;
}
