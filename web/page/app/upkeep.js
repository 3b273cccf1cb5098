// What the page asks of the server without being told to.

import { games } from '../games/index.js';
import { isIdle, probe, task } from '../net/session.js';
import { hasCourses, loadCourses, loadLive } from './lists.js';
import { visit, visitAddress } from './navigation.js';
import { state, tableInView } from './state.js';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const POLL_MS = 3000;
const PROBE_EVERY_MS = 30_000;

/** Runs whenever the connection falls idle. */
export function settle() {
  const table = tableInView();
  if (state.prompt !== 'lobby') {
    if (table) fillIn(table);
  } else if (needsAPlace(state.screen)) {
    task((send) => visit(send, { to: 'lobby' }));
  } else if (table?.role === 'player' && !hasCourses()) {
    // A result offers the next course, also to someone who came by a link.
    askOnce(table, 'courses', loadCourses);
  }
}

/**
 * Fetches what a scene leaves out.
 * @param {Table} table
 */
function fillIn(table) {
  const { kind, race } = table.scene;
  const lacksRace = race && table.role === 'player' && !state.races.has(race);
  const line = games[kind].missing(table) ?? (lacksRace ? 'standings' : null);
  if (line) askOnce(table, line, (send) => send(line));
}

/**
 * A refusal leaves the page idle again, and must not set off a loop.
 * @param {Table} table
 * @param {string} what
 * @param {(send: Send) => Promise<unknown>} work
 */
function askOnce(table, what, work) {
  if (table.asked.has(what)) return;
  table.asked.add(what);
  task(work);
}

/**
 * Whether a screen is out of date once the server has put us in the lobby. A result stays up.
 * @param {AppScreen} screen
 */
function needsAPlace(screen) {
  if (screen.is === 'race') return !state.races.get(screen.id)?.over;
  if (screen.is !== 'table') return screen.is === 'waiting';
  return screen.table.role === 'replay' || screen.table.scene.phase !== 'over';
}

/**
 * A host often opens the page at localhost, and a link to that would reach no one else.
 * @param {Send} send
 */
export async function findPublicRoot(send) {
  if (!LOOPBACK.test(location.hostname)) return;
  const page = (await send('link')).info('link')?.page;
  state.publicRoot = page && !LOOPBACK.test(new URL(page).hostname) ? page : null;
}

export function keepFresh() {
  setInterval(() => {
    if (document.hidden || !isIdle()) return;
    const { screen } = state;
    // A busy server may have refused the lists of what there is to play.
    if (screen.is === 'lobby') task(hasCourses() ? loadLive : loadCourses);
    else if (screen.is === 'absent' && screen.code === 'unfinished') visitAddress();
  }, POLL_MS);

  // Someone who only waits would never find out that the network had gone.
  setInterval(() => {
    const table = tableInView();
    const waits = table ? !table.scene.turn.includes(state.me.name) : state.prompt !== 'lobby';
    if (waits && !document.hidden) probe();
  }, PROBE_EVERY_MS);
}
