// A clock that counts down on the screen.

import { redraw } from '../app/state.js';

let tick = 0;

/**
 * The seconds that are left, rounded up. Each drawing asks for the next, so the ticking stops when
 * the clock leaves the screen.
 * @param {number} deadline As `performance.now()` counts.
 */
export function secondsUntil(deadline) {
  const ms = Math.max(0, deadline - performance.now());
  clearTimeout(tick);
  if (ms > 0) tick = setTimeout(redraw, ms % 1000 || 1000);
  return Math.ceil(ms / 1000);
}
