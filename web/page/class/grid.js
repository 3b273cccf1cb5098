// The grid of the class in view, as the server last gave it.

import { attempt, request } from '../app/actions.js';
import { screenOf } from '../app/screen.js';
import { state } from '../app/state.js';
import { isIdle, task } from '../net/session.js';

const REFRESH_MS = 5000;

/** @type {Wire.ClassGrid | null} */
export let grid = null;
let asText = '';

/**
 * An unchanged grid stays the same object, which spares drawing it again.
 * @param {Send} send
 * @param {string} name
 */
export async function loadGrid(send, name) {
  const reply = await send(`class ${name}`);
  const loaded = reply.info('class');
  const text = JSON.stringify(loaded);
  if (loaded && text !== asText) {
    grid = loaded;
    asText = text;
  }
  return reply.error;
}

/**
 * Sends a line that changes the class, and shows what came of it.
 * @param {string} line
 * @param {() => void} [then] Runs unless it was refused.
 */
export function change(line, then) {
  return request(async (send) => {
    if (!(await attempt(send, line)).error) then?.();
    if (grid) await loadGrid(send, grid.class);
  });
}

// Work comes in during a lesson.
setInterval(() => {
  const name = grid?.class;
  if (
    name &&
    !document.hidden &&
    isIdle() &&
    screenOf(state)?.is === 'class' &&
    state.route.to === 'class'
  ) {
    task((send) => loadGrid(send, name));
  }
}, REFRESH_MS);
