// What a person can ask for with a button or a key.

import { task } from '../net/session.js';
import { replaceRoute } from './address.js';
import { loadCourses, loadUnfinished } from './lists.js';
import { go } from './navigation.js';
import { refuse } from './refusals.js';
import { state, toast, update } from './state.js';
import { stepAway } from './visits.js';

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
  if (reply.error) refuse(reply.error);
  return reply;
}

/**
 * Makes a move, unless one is already on its way.
 * @param {string} line
 */
export const play = (line) => oneAtATime((send) => attempt(send, line));

/**
 * Starts or joins a game or a race, from wherever the page is.
 * @param {string | ((send: Send) => Promise<string>)} line Or a way to work it out.
 */
export function enter(line) {
  return oneAtATime(async (send) => {
    update({ dialog: null });
    await stepAway(send);
    await attempt(send, typeof line === 'string' ? line : await line(send));
  });
}

/**
 * Opens a quest for its watchers to steer, and holds its first vote until they have come.
 * @param {string} line It may also lead to one that someone else has just opened.
 */
export function openCrowd(line) {
  return oneAtATime(async (send) => {
    await stepAway(send);
    const { error } = await attempt(send, line);
    const { table, route } = state;
    if (error || !table) return;
    if (route.to === 'screen') replaceRoute({ to: 'screen', id: table.scene.game });
    if (table.scene.seq > 0 || table.openVote?.held) return;
    table.isOpenedHere = !(await send('hold')).error;
  });
}

/**
 * Goes back to a game left unfinished on a course, so that browsing does not pile them up, or else
 * begins one.
 * @param {CourseKind} kind
 * @param {string} [name] Without one, it is the first that this player has not won.
 */
export function playCourse(kind, name) {
  return enter(async (send) => {
    if (!name) await loadCourses(send);
    const wanted =
      name ?? state.lobby.courses[kind].rows.find(({ won, owner }) => !won && !owner)?.name;
    if (!wanted) return `${kind} new hard`;
    await loadUnfinished(send);
    const begun = state.lobby.unfinished.find(
      (row) => row.kind === kind && row.name === wanted && !row.shared && !row.race,
    );
    return begun ? `resume ${begun.game}` : `${kind} ${wanted}`;
  });
}

/** Gives up a place in a race or at a table that is gathering. */
export function giveUpPlace() {
  return oneAtATime(async (send) => {
    if (!(await attempt(send, 'leave')).error) go({ to: 'lobby' });
  });
}

/**
 * Lets a latecomer into this player's race.
 * @param {{player: string, handle: string}} latecomer
 */
export function admit({ player, handle }) {
  return request(async (send) => {
    if ((await attempt(send, `admit ${handle}`)).error) return;
    update({
      call: null,
      latecomers: state.latecomers.filter(
        (late) => late.handle !== handle && late.player !== handle,
      ),
    });
    toast(`${player} is let in.`);
  });
}

/** @param {(send: Send) => Promise<unknown>} work */
export async function oneAtATime(work) {
  if (state.moving) return;
  update({ moving: true, toast: null });
  await request(work);
  update({ moving: false });
}
