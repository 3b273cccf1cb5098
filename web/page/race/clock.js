// A race's clock.

import { redraw } from '../app/state.js';
import { h } from '../ui/dom.js';

const HURRY_SECONDS = 10;

/** A timer may fire a little early, and would then draw the same second again. */
const SLACK_MS = 20;

let tick = 0;

/**
 * The time left or, with no limit, the time gone.
 * @param {Race} race
 */
export function clockView({ seconds, seconds_left: leftThen, heardAt = 0 }) {
  const since = (performance.now() - heardAt) / 1000;
  const gone = (seconds ?? 0) + since;
  // Each drawing asks for the next, so the ticking stops when the clock leaves the screen.
  clearTimeout(tick);
  tick = setTimeout(redraw, 1000 * (1 - (gone % 1)) + SLACK_MS);
  const left = leftThen === null ? null : Math.ceil(Math.max(0, leftThen - since));
  return h(
    'span.race-clock',
    { role: 'timer', class: { problem: left !== null && left <= HURRY_SECONDS } },
    h('b', minutesAndSeconds(left ?? gone)),
    left !== null && h('small', ' left'),
  );
}

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
