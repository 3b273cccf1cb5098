// Which of a quest's moves are this player's to make.

import { isMyTurn } from '../../app/actions.js';

/**
 * @param {import('./index.js').QuestTable} table
 * @param {string} line
 */
export function mayPlay(table, line) {
  const { options = [], reserved = {} } = table.scene;
  const isOpenToMe = !Object.hasOwn(reserved, line) || reserved[line] === table.seat;
  return isMyTurn(table) && options.includes(line) && isOpenToMe;
}
