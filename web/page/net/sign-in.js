// Makes a new connection into the player that this browser remembers.

import { state, toast } from '../app/state.js';
import * as identity from './identity.js';

/**
 * @param {Send} send
 * @param {boolean} insist Whether to take the player from another tab.
 * @returns {Promise<boolean>} False if this connection should be given up.
 */
export async function signIn(send, insist) {
  if (insist && state.elsewhere) identity.rejoinBrowser();
  if (insist) state.elsewhere = null;

  if (!insist && (await identity.isInUseElsewhere())) {
    if (identity.heldSecret()) {
      // The player moved to another tab while this one was cut off.
      state.goodbye = { reason: 'replaced', text: '' };
      return false;
    }
    state.elsewhere = identity.recall().name ?? null;
    identity.keepToThisTab();
  }

  const { name, secret } = identity.recall();
  if (!secret) {
    if (name && !(await send(`name ${name}`)).error) await rememberName(send);
    return true;
  }

  const reply = await send(`token ${secret}`);
  const { error } = reply;
  if (!error) {
    const lost = reply.info('account')?.lost_name;
    if (lost) toast(`Someone took the name ${lost} while you were away.`);
    identity.remember({ name: state.me.name, secret });
  } else if (error.code === 'bad_resume') {
    identity.forget();
    toast('Your earlier visit has expired, so you are a new guest.');
  } else if (error.code === 'account') {
    // The server takes no guests for now, and the code is kept for when it does.
    return true;
  } else {
    // Any other refusal may pass, and is no reason to lose the secret.
    if (error.code === 'banned') state.goodbye = { reason: 'banned', text: error.text };
    return false;
  }
  return true;
}

/**
 * Stores the way back to whoever this connection has just become.
 * @param {Send} send
 * @param {string} [code] The resume code that made it a guest, if one did.
 */
export async function rememberPlayer(send, code) {
  const secret = state.me.account ? (await send('token')).info('token')?.token : code;
  // A guest's code that is of no use here would keep the account to this tab.
  if (!secret || !state.server.guests) identity.forget();
  if (secret) identity.remember({ name: state.me.name, secret });
}

/**
 * Stores a guest's new name. One with no game yet also asks for a resume code: after a dropped line
 * the server may still hold their name for the old connection, and only the code takes it back.
 * @param {Send} send
 */
export async function rememberName(send) {
  identity.remember({ name: state.me.name });
  if (!identity.heldSecret()) await send('token code');
}
