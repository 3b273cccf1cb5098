// Who is here: arriving, names, accounts and signing out. A password goes straight to the server,
// and is kept nowhere.

import { Connection, Dropped } from '../net/connection.js';
import * as person from '../net/person.js';
import { disconnect, socketAddress, task } from '../net/session.js';
import { rememberName, rememberPlayer } from '../net/sign-in.js';
import { startAfresh, wait } from './afresh.js';
import { tryClaim } from './claim.js';
import { loadUnfinished } from './lists.js';
import { decideWhetherToAskWho, revisit } from './navigation.js';
import { ownRefusal } from './refusals.js';
import { raceInView, tableInView } from './screen.js';
import { turnToAnyStart } from './starts.js';
import { state, toast } from './state.js';
import { stepAway } from './visits.js';

/** How long signing out waits for the server to hear of it. */
const GOODBYE_MS = 2000;

const NOT_A_CODE = ownRefusal('bad_resume', 'That is not a resume code.');

/** Decides, as the page loads, whether this tab is to play as the person that the browser remembers. */
export function arrive() {
  /** @type {HistoryEntry} */
  const { leavesPlayToOtherTab, note } = history.state ?? {};
  if (note) toast(note);
  decideWhetherToAskWho();
  const isWanted = !document.hidden && !leavesPlayToOtherTab && state.route.to !== 'screen';
  if (isWanted && !state.isAskingWho) person.takeOver();
}

/**
 * Forgets this browser's person at once, whatever becomes of the connection, and loads the page
 * afresh as no one.
 * @param {Route} next
 */
export function signOut(next) {
  const { secret, account } = person.recall();
  const isGuestHere = !account && state.connectAs === 'person' && state.link === 'online';
  person.forget();
  const goodbyes = [
    isGuestHere && task(leaveGatherings),
    secret && account !== false && endToken(secret),
  ];
  const said = Promise.race([Promise.all(goodbyes), wait(GOODBYE_MS)]);
  startAfresh(next, {}, said.then(disconnect));
}

/**
 * A guest who signs out is unlikely ever to come back, so the others must not wait for them.
 * @param {Send} send
 */
async function leaveGatherings(send) {
  await stepAway(send);
  await loadUnfinished(send);
  for (const { game } of state.lobby.unfinished.filter(({ gathering }) => gathering)) {
    if (!(await send(`resume ${game}`)).error) await send('leave');
  }
}

/**
 * It has a socket of its own, since the page's may be down, or have passed to another device.
 * @param {string} token
 */
async function endToken(token) {
  const connection = new Connection(socketAddress(), { onMessages() {}, onClose() {} });
  try {
    await connection.greeting;
    await connection.send(`token end ${token}`);
  } catch (error) {
    if (!(error instanceof Dropped)) throw error;
  }
}

/**
 * @param {Send} send
 * @param {string} name
 */
export async function rename(send, name) {
  const { error } = await send(`name ${name}`);
  if (!error) await rememberName(send);
  return error;
}

const isWaitingToStart = () =>
  state.place.at === 'game'
    ? tableInView()?.scene.phase === 'wait'
    : state.prompt === 'wait' && raceInView()?.stage === 'gathering';

/**
 * Runs a command that changes who the player is. None works in a game, so the page steps out of its
 * game, and then back in.
 * @param {Send} send
 * @param {string} command
 * @param {{passwords?: string[], code?: string}} [secrets] `passwords` answers each question in turn.
 */
export async function changePlayer(send, command, { passwords = [], code } = {}) {
  // The server moves a guest's place to their account, and takes them back to it.
  if (!isWaitingToStart()) await stepAway(send);
  const reply = await send(command);
  let { error } = reply;
  // `token` also takes words that sign no one in, and none of those may replace the stored secret.
  if (code !== undefined && !error && !reply.info('account')?.name) return NOT_A_CODE;
  for (const password of passwords) {
    // Anywhere but at its prompt, a password would run as a command.
    if (error || state.prompt !== 'password') break;
    ({ error } = await send(password));
  }
  if (state.prompt === 'password') await send('');
  if (!error) await becomePlayer(send, code);
  return error;
}

/**
 * After a sign-in, remembers the new player, and shows the address as they would see it.
 * @param {Send} send
 * @param {string} [code]
 */
export async function becomePlayer(send, code) {
  // A gathering may have started meanwhile, and no token is given in a game.
  if (!isWaitingToStart()) await stepAway(send);
  const { secret } = person.recall();
  if (!state.me.account && secret && secret !== code) {
    // This is another guest, who must not find the last one's talk and drafts.
    person.forget();
    person.takeOver();
    await rememberPlayer(send, code);
    return startAfresh(state.route, { isOwn: true });
  }
  await rememberPlayer(send, code);
  await tryClaim(send);
  await turnToAnyStart(send, { racesOnly: true });
  revisit();
}
