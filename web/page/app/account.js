// Names and accounts. A password goes straight to the server, and is kept nowhere.

import { rememberName, rememberPlayer } from '../net/sign-in.js';
import { leave, revisit } from './navigation.js';
import { state, tableInView } from './state.js';

/**
 * @param {Send} send
 * @param {string} name
 */
export async function rename(send, name) {
  const { error } = await send(`name ${name}`);
  if (!error) await rememberName(send);
  return error;
}

const isAtAGathering = () =>
  state.prompt === 'wait' && (state.screen.is === 'race' || tableInView()?.scene.phase === 'wait');

/**
 * Runs a command that changes who the player is. None works in a game, so the page steps out of its
 * game, and then back in. Leaving a gathering would give up the place, so there it stays.
 * @param {Send} send
 * @param {string} command
 * @param {{passwords?: string[], code?: string}} [secrets] `passwords` answers each question in turn.
 */
export async function changePlayer(send, command, { passwords = [], code } = {}) {
  if (passwords.length === 0 || !isAtAGathering()) await leave(send);
  let { error } = await send(command);
  for (const password of passwords) {
    // Anywhere but at its prompt, a password would run as a command.
    if (error || state.prompt !== 'password') break;
    ({ error } = await send(password));
  }
  if (state.prompt === 'password') await send('');
  // The gathering may have started meanwhile.
  const hasStayed = isAtAGathering();
  if (!hasStayed) await leave(send);
  if (!error) await rememberPlayer(send, code);
  if (!hasStayed) await revisit(send);
  return error;
}
