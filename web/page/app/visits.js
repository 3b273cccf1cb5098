// The lines that each address sends.

import { task } from '../net/session.js';
import { setStep } from './address.js';
import { loadClassScreens } from './classes.js';
import { loadCourses, loadLobby } from './lists.js';
import { refuse } from './refusals.js';
import { isNameless, myGameIn, state, takesPartIn } from './state.js';

/**
 * A visit ends at a place on the server, and then gives nothing. Otherwise it gives a screen that
 * is no such place, or another address to go to.
 * @typedef {Promise<Answer | Route | undefined>} Outcome
 */

/**
 * @param {Send} send
 * @param {Route} route
 * @returns {Outcome}
 */
export async function visit(send, route) {
  const isThere = route.to === 'watch' && route.id === state.place.id;
  if (!isThere) await stepAway(send);
  switch (route.to) {
    case 'lobby':
      await loadLobby(send);
      // The first to ask for these waits while the server rates them, so the lobby goes up first.
      task(loadCourses);
      return { is: 'lobby' };
    case 'follow':
      return absence((await send(`watch ${route.of ?? '*'}`)).error);
    case 'watch':
      return isThere ? lookAgain(send, route) : open(send, route);
    case 'screen':
      return open(send, { to: 'watch', id: route.id });
    case 'join':
      return join(send, route.id);
    case 'scores':
      return scores(send, route.name, route.page);
    case 'history':
      return pastGames(send, route.name, route.page);
    case 'signin':
      return state.me.account
        ? { to: 'lobby' }
        : signInFor('Your name and password are on your slip.');
    case 'class':
    case 'enrol':
    case 'slips':
      return (await loadClassScreens())?.visit(send, route) ?? { to: 'lobby' };
  }
}

/**
 * Goes to the lobby, and keeps every seat and place.
 * @param {Send} send
 */
export async function stepAway(send) {
  if (state.place.at !== 'lobby') await send('away');
}

/**
 * Fetches one of the things that the scene in view leaves out.
 * @param {Send} send
 */
export async function fetchOneMissing(send) {
  const line = state.table?.takeMissingLine();
  if (line) await send(line);
}

/**
 * Fetches what the scene needs before it is drawn. The earlier moves of a long game can wait.
 * @param {Send} send
 */
async function fillIn(send) {
  while (state.table?.missingLine({ forFirstDrawing: true })) await fetchOneMissing(send);
}

/**
 * @param {Refusal | undefined} error
 * @returns {Answer | undefined}
 */
const absence = (error) => error && { is: 'absent', code: error.code, cause: error.cause };

/**
 * @param {string} why
 * @returns {Answer}
 */
export const signInFor = (why) => ({ is: 'signin', why });

/**
 * One link serves a game's player and its watchers, and later shows its result and its replay.
 * @param {Send} send
 * @param {Extract<Route, {to: 'watch'}>} route
 * @returns {Outcome}
 */
async function open(send, route) {
  const { id } = route;
  const isMine = state.connectAs === 'person' && !(await send(`resume ${id}`)).error;
  const live = isMine ? undefined : await send(`watch ${id} steps`);
  if (state.place.at === 'replay') return lookAgain(send, route);
  if (live?.error?.code === 'not_found') {
    // This tells a game that is put aside from one that is not there.
    const { error } = await send(`replay ${id} steps`);
    return absence(error) ?? lookAgain(send, route);
  }
  if (live?.error) return absence(live.error);

  const mine = myGameIn(state.races.get(id));
  // A race's link takes a racer to their own game, while they have one to play.
  if (mine && state.connectAs === 'person') return { to: 'watch', id: mine };
  if (route.step !== undefined) return { to: 'watch', id };
  await fillIn(send);
  return undefined;
}

/**
 * For the place where the connection already is.
 * @param {Send} send
 * @param {Extract<Route, {to: 'watch'}>} route
 * @returns {Outcome}
 */
async function lookAgain(send, route) {
  const isReplay = state.place.at === 'replay';
  if (!isReplay && route.step !== undefined) return { to: 'watch', id: route.id };
  const { error } = await send(isReplay ? String(route.step ?? 'end') : 'look');
  await fillIn(send);
  const step = state.table?.position?.step;
  // The address may name a step that the game does not have.
  if (
    state.route === route &&
    route.step !== undefined &&
    step !== undefined &&
    step !== route.step
  ) {
    setStep(step);
  }
  return absence(error);
}

/**
 * @param {Send} send
 * @param {number} id
 * @returns {Outcome}
 */
async function join(send, id) {
  const race = (await send(`standings ${id}`)).info('race');
  if (race?.over) return { to: 'watch', id };
  if (race?.started) {
    // The owner must decide whom to admit, and `guest17` tells them nothing.
    if (isNameless() && !takesPartIn(race)) return { is: 'join', id, asks: 'name' };
    // From here a latecomer hears how the race goes on.
    await send(`watch ${id}`);
  }
  const reply = state.place.at === 'game' ? undefined : await send(`join ${id}`);
  const error = reply?.error;
  if (reply?.info('late')) return { is: 'join', id, asks: 'owner' };
  if (error?.code === 'not_in_class' && !state.me.account) return signInFor(error.cause);
  // Only a Fellowship wants another word.
  if (error?.code === 'usage') return { is: 'join', id, asks: 'folk' };
  if (error && !['not_found', 'wrong_place'].includes(error.code)) refuse(error);
  return { to: 'watch', id: state.place.id ?? id };
}

/**
 * @param {Send} send
 * @param {string} name
 * @param {number} page
 * @returns {Outcome}
 */
async function scores(send, name, page) {
  const [reply] = await Promise.all([send(`scores ${name} page ${page}`), loadCourses(send)]);
  if (reply.error) refuse(reply.error);
  return { is: 'scores', name, page, lists: reply.infos('scores') };
}

/**
 * @param {Send} send
 * @param {string} name
 * @param {number} page
 * @returns {Outcome}
 */
async function pastGames(send, name, page) {
  const reply = await send(`history ${name} page ${page}`);
  if (reply.error) refuse(reply.error);
  const list = reply.info('history') ?? { player: name, games: [], more: false };
  return { is: 'history', name, page, list };
}
