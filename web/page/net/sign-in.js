// Makes a connection into the person that this browser remembers, and keeps the way back to them.

import { startAfresh } from '../app/afresh.js';
import { isPupil } from '../app/classes.js';
import { state, toast } from '../app/state.js';
import * as person from './person.js';

/**
 * @param {Send} send
 * @returns {Promise<Refusal | undefined>} Why this connection should be given up, if it should.
 */
export async function signIn(send) {
  const { name, secret } = person.recall();
  if (!secret) {
    if (name && !(await send(`name ${name}`)).error) await rememberName(send);
    return undefined;
  }

  const reply = await send(`token ${secret}`);
  const { error } = reply;
  if (!error) {
    const lost = reply.info('account')?.lost_name;
    if (lost) toast(`Someone took the name ${lost} while you were away.`);
    rememberMe();
  } else if (error.code === 'bad_resume') {
    person.forget();
    startAfresh(state.route, { note: 'Your earlier visit has expired, so you are a new guest.' });
  }
  // If the server takes no guests for now, the code is kept for when it does.
  return error?.code === 'account' ? undefined : error;
}

/**
 * Stores the way back to whoever this connection has just become.
 * @param {Send} send
 * @param {string} [code] The resume code that made it a guest, if one did.
 */
export async function rememberPlayer(send, code) {
  const secret = state.me.account ? (await send('token')).info('token')?.token : code;
  // A pupil may be at a shared computer. A new password leaves their own choice as it was.
  const { account, name, untilClosed } = person.recall();
  const isTheSame = account && name === state.me.name;
  rememberMe({ secret, untilClosed: Boolean(secret) && (isTheSame ? untilClosed : isPupil()) });
}

/**
 * Stores a guest's new name. One with no game yet also asks for a resume code: after a dropped line
 * the server may still hold their name for the old connection, and only the code takes it back.
 * @param {Send} send
 */
export async function rememberName(send) {
  person.remember({ name: state.me.name });
  if (!person.recall().secret) await send('token code');
}

/** @param {{secret?: string, untilClosed?: boolean}} [more] */
export function rememberMe(more) {
  person.remember({ name: state.me.name, account: state.me.account, ...more });
}
