// Putting an order together. A way sends it, so the fighter is picked first or left to the server.

import { play } from '../../app/actions.js';
import { redraw } from '../../app/state.js';
import { myParty } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/** @typedef {Omit<Order, 'way' | 'foe'>} Champion */

/**
 * The order as it stands: what has been picked or given this round, over the standing order.
 * @param {RivalsTable} table
 * @returns {Order | null} Null for anyone who cannot order now.
 */
export function draft(table) {
  const standing = myParty(table)?.standing;
  return standing ? { ...standing, ...table.local.given, ...table.local.picked } : null;
}

/**
 * @param {RivalsTable} table
 * @param {Way} way
 */
export function giveOrder(table, way) {
  const order = draft(table);
  if (order) play(`${way} ${order.fighter}${order.weapon ? ' weapon' : ''}`);
}

/**
 * Picks who fights, and amends the order if one is in already.
 * @param {RivalsTable} table
 * @param {Champion} champion
 */
export function pickFighter(table, champion) {
  const { local } = table;
  local.picked = champion;
  if (local.given) giveOrder(table, local.given.way);
  redraw();
}

/** A dazed player has read enough, so the round need not stay open for them. */
export const goOn = () => play('');
