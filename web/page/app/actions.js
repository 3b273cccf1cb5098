// What a person can ask for with a button or a key.

import { openAccount } from '../dialogs/account.js';
import { task } from '../net/session.js';
import { leave, showAnyRace } from './navigation.js';
import { mayOnlyWatch, state, toast, update } from './state.js';

/**
 * Runs something that was asked for. While the link is down it is refused, never saved for later,
 * since the game may have moved on by then.
 * @param {(send: Send) => Promise<unknown>} work
 */
export async function request(work) {
  if (state.link === 'online') await task(work);
  else toast('Not connected just now, so that was not sent.');
}

/**
 * Sends a line, and shows any refusal.
 * @param {Send} send
 * @param {string} line
 */
export async function attempt(send, line) {
  const reply = await send(line);
  if (reply.error?.code === 'account' && mayOnlyWatch()) openAccount();
  else if (reply.error) toast(reply.error.text);
  return reply;
}

/**
 * Makes a move, unless one is already on its way.
 * @param {string} line
 */
export const play = (line) => oneAtATime((send) => attempt(send, line));

/**
 * Starts or joins a game or a race, from wherever the page is.
 * @param {string} line
 */
export function enter(line) {
  return oneAtATime(async (send) => {
    await leave(send);
    update({ following: null, dialog: null });
    const { error, scene } = await attempt(send, line);
    if (!error && !scene) await showAnyRace(send);
  });
}

/** @param {(send: Send) => Promise<unknown>} work */
export async function oneAtATime(work) {
  if (state.moving) return;
  update({ moving: true, toast: null });
  await request(work);
  update({ moving: false });
}

/** @param {Table} table */
export function isMyTurn({ role, scene }) {
  return role === 'player' && scene.turn.includes(state.me.name);
}
