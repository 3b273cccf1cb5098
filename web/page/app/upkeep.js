// What the page asks of the server without being told to.

import { games } from '../games/index.js';
import { isIdle, probe, task } from '../net/session.js';
import { loadLive } from './lists.js';
import { visit, visitAddress } from './navigation.js';
import { state, tableInView } from './state.js';

const POLL_MS = 3000;
const PROBE_EVERY_MS = 30_000;

/** Runs whenever the connection falls idle. */
export function settle() {
  if (state.prompt === 'lobby') {
    if (needsAPlace(state.screen)) task((send) => visit(send, { to: 'lobby' }));
    return;
  }
  const table = tableInView();
  if (!table) return;
  const { kind, race } = table.scene;
  const lacksRace = race && table.role === 'player' && !state.races.has(race);
  const line = games[kind].missing(table) ?? (lacksRace ? 'standings' : null);
  if (line && !table.asked.has(line)) {
    table.asked.add(line);
    task((send) => send(line));
  }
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

export function keepFresh() {
  setInterval(() => {
    if (document.hidden || !isIdle()) return;
    const { screen } = state;
    if (screen.is === 'lobby') task(loadLive);
    else if (screen.is === 'absent' && screen.code === 'unfinished') visitAddress();
  }, POLL_MS);

  // Someone who only waits would never find out that the network had gone.
  setInterval(() => {
    const table = tableInView();
    const waits = table ? !table.scene.turn.includes(state.me.name) : state.prompt !== 'lobby';
    if (waits && !document.hidden) probe();
  }, PROBE_EVERY_MS);
}
