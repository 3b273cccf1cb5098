// Names and accounts. A password goes straight to the server, and is kept nowhere.

import { remember } from '../net/identity.js';
import { rememberPlayer } from '../net/sign-in.js';
import { leave, revisit } from './navigation.js';
import { state } from './state.js';

/**
 * @param {Send} send
 * @param {string} name
 */
export async function rename(send, name) {
  const { error } = await send(`name ${name}`);
  if (!error) remember({ name: state.me.name });
  return error;
}

/**
 * Runs a command that changes who the player is. Those work only in the lobby, so the page steps
 * out of its game, and then back in.
 * @param {Send} send
 * @param {string} command
 * @param {{passwords?: string[], code?: string}} [secrets] `passwords` answers each question in turn.
 */
export async function changePlayer(send, command, { passwords = [], code } = {}) {
  await leave(send);
  let { error } = await send(command);
  for (const password of passwords) {
    // Anywhere but at its prompt, a password would run as a command.
    if (error || state.prompt !== 'password') break;
    ({ error } = await send(password));
  }
  if (state.prompt === 'password') await send('');
  if (!error) await rememberPlayer(send, code);
  await revisit(send);
  return error;
}
