// Lines typed into the command box, which may do anything that a terminal can.

import { rememberName } from '../net/sign-in.js';
import { becomePlayer } from './account.js';
import { loadClassScreens } from './classes.js';
import { go } from './navigation.js';
import { screenOf } from './screen.js';
import { state, toast } from './state.js';
import { addTalk } from './talk.js';

/** @typedef {'account' | 'code' | 'login' | 'register' | 'logout' | 'submit'} FormName */

/**
 * @param {Send} send
 * @param {string} line
 * @returns {Promise<FormName | undefined>} The form that must do it instead, if one must.
 */
export async function runCommand(send, line) {
  const [typed, ...rest] = line.split(/\s+/);
  const word = typed.toLowerCase();
  if (word === 'logout') return word;
  const { me, place } = state;
  // The talk shows no secret, so those that are asked for are shown in the account's dialog.
  const wantedSecret = word === 'token' && rest.join(' ').toLowerCase();
  if (wantedSecret === 'bot' && me.account) return 'account';
  const reply = await send(line);
  if (wantedSecret === 'code' && !reply.error) return 'code';
  if (state.prompt === 'password') {
    // The box shows what is typed, so passwords go through a form.
    await send('');
    return word === 'register' ? word : 'login';
  }
  if (state.prompt === 'file') {
    // The box holds one line, so files go through a form.
    const { error } = await send('.');
    if (word === 'classlist' && !error) go({ to: 'enrol', name: rest.join(' ') });
    else if (word === 'submit' && error?.code !== 'wrong_place') return word;
    else if (error) toast(error.cause);
    return undefined;
  }

  const changesPlayer = reply.info('account')?.name !== undefined;
  const holdsSecret = word === 'token' || word === 'claim' || changesPlayer;
  addTalk({ type: 'command', text: holdsSecret ? word : line });
  for (const message of reply.messages) {
    // The page keeps secrets itself, and this screen may be on a projector.
    const isSecret =
      message.type === 'info' && ['resume', 'token', 'slips'].includes(message.topic);
    if (message.type === 'error' || (message.type === 'info' && !isSecret)) {
      addTalk({ type: 'answer', text: message.text });
    }
  }

  const slips = reply.info('slips');
  if (slips) (await loadClassScreens())?.showSlips(slips);

  // A new token ends the one that this browser had.
  if (changesPlayer || reply.info('token')) {
    await becomePlayer(send, rest.join('-'));
  } else if (state.me.name !== me.name) {
    await rememberName(send);
  } else if (state.place.at === 'lobby') {
    // A plain `replay` sends a whole game at once, and is better stepped through.
    if (place.at === 'lobby' && reply.scene) go({ to: 'watch', id: reply.scene.game, step: 0 });
    // The line has left a game or a race, and going by the address would lead back in.
    else if (place.at !== 'lobby' && !screenOf(state)) go({ to: 'lobby' });
  }
  return undefined;
}
