// Turns an address into the lines that take the connection there. A click on a link, Back, a
// reload and a reconnection all come this one way.

import { openAccount } from '../dialogs/account.js';
import { heldSecret } from '../net/identity.js';
import { task } from '../net/session.js';
import { loadCourses, loadLobby } from './lists.js';
import { addressOf, routeOf } from './routes.js';
import { show } from './show.js';
import { state, tableInView, toast } from './state.js';

/** @param {Route} route */
export function go(route) {
  if (addressOf(route) !== location.href) history.pushState(null, '', addressOf(route));
  state.dialog = null;
  visitAddress();
}

export function visitAddress() {
  const route = routeOf(location);
  task((send) => visit(send, route));
}

/**
 * Comes back to the address on a new connection.
 * @param {Send} send
 */
export async function revisit(send) {
  const route = routeOf(location);
  const table = tableInView();
  const hasResultUp = table?.scene.phase === 'over' && table.role !== 'replay';
  if (hasResultUp && route.to === 'watch' && route.id === table.scene.game) return;
  await visit(send, route);
}

/** @param {Send} send */
export async function leave(send) {
  if (state.prompt !== 'lobby') await send('leave');
}

/**
 * A game announces itself with a scene. A race does not, so this looks for one.
 * @param {Send} send
 */
export async function showAnyRace(send) {
  if (state.prompt !== 'wait' && state.prompt !== 'watch') return;
  const race = (await send('look')).info('race');
  if (race) show({ is: 'race', id: race.race });
}

/**
 * @param {Send} send
 * @param {Route} route
 * @returns {Promise<void>}
 */
export async function visit(send, route) {
  await leave(send);
  state.following = route.to === 'follow' ? route : null;
  switch (route.to) {
    case 'lobby':
      await loadLobby(send);
      // The first to ask for these waits while the server rates them, so the lobby goes up first.
      task(loadCourses);
      return show({ is: 'lobby' });
    case 'follow':
      await send(route.rivals ? 'watch rivals' : 'watch *');
      return;
    case 'watch':
      return watch(send, route.id);
    case 'join':
      return join(send, route.id);
    case 'scores':
      return scores(send, route.name, route.page);
    case 'history':
      return pastGames(send, route.name, route.page);
  }
}

/**
 * One link serves a game's player, its watchers, and later its replay.
 * @param {Send} send
 * @param {number} id
 */
async function watch(send, id) {
  if (heldSecret() && !(await send(`resume ${id}`)).error) return showAnyRace(send);

  const live = await send(`watch ${id}`);
  const race = live.info('race');
  if (race && !live.scene) {
    const mine = race.standings.find(({ player, rank }) => player === state.me.name && !rank);
    if (mine?.game) return visit(send, { to: 'watch', id: mine.game });
    return show({ is: 'race', id });
  }
  const error = live.error?.code === 'not_found' ? await replay(send, id) : live.error;
  if (error) show({ is: 'absent', id, code: error.code, text: error.text });
}

/**
 * Opens a replay where the page had got to: at the same step, or at the end of a game that ended
 * while the page was cut off.
 * @param {Send} send
 * @param {number} id
 */
export async function replay(send, id) {
  const table = tableInView();
  const step = table?.scene.game === id ? String(table.replay?.step ?? 'end') : null;
  const { error } = await send(`replay ${id} steps`);
  if (!error && step) await send(step);
  return error;
}

/**
 * @param {Send} send
 * @param {number} id
 */
async function join(send, id) {
  if (state.elsewhere) return show({ is: 'join', id, asks: 'who' });
  const { error } = await send(`join ${id}`);
  if (!error) return showAnyRace(send);
  // Only a Fellowship wants another word.
  if (error.code === 'usage') return show({ is: 'join', id, asks: 'folk' });
  if (!['not_found', 'account'].includes(error.code)) toast(error.text);
  await watch(send, id);
  if (error.code === 'account') openAccount();
}

/**
 * @param {Send} send
 * @param {string} name
 * @param {number} page
 */
async function scores(send, name, page) {
  const [reply] = await Promise.all([send(`scores ${name} page ${page}`), loadCourses(send)]);
  if (reply.error) toast(reply.error.text);
  show({ is: 'scores', name, page, lists: reply.infos('scores') });
}

/**
 * @param {Send} send
 * @param {string} name
 * @param {number} page
 */
async function pastGames(send, name, page) {
  const reply = await send(`history ${name} page ${page}`);
  if (reply.error) toast(reply.error.text);
  const list = reply.info('history') ?? { player: name, games: [], more: false };
  show({ is: 'history', name, page, list });
}
