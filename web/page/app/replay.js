// Stepping through a finished game. The address holds the step that is wanted.

import { request } from './actions.js';
import { setStep } from './address.js';
import { tableInView } from './screen.js';
import { redraw, state } from './state.js';

const STEP_MS = 1400;

let timer = 0;

/**
 * The steps that a replay has, and the one that it is at or on its way to.
 * @param {Table} table
 */
export function replayOf({ position }) {
  const step = state.route.to === 'watch' ? state.route.step : undefined;
  return position && step !== undefined ? { ...position, step } : null;
}

/**
 * Goes to a step. A dragged slider asks for many, and only the latest is fetched.
 * @param {Table} table
 * @param {number} step
 */
export function seek(table, step) {
  const replay = replayOf(table);
  if (!replay) return;
  setStep(Math.min(Math.max(step, replay.first), replay.steps));
  request(async (send) => {
    const wanted = table === tableInView() && replayOf(table);
    if (wanted && wanted.step !== table.position?.step) await send(String(wanted.step));
  });
}

/**
 * @param {Table} table
 * @param {number} steps
 */
export const stepBy = (table, steps) => seek(table, (replayOf(table)?.step ?? 0) + steps);

/** @param {Table} table */
export function toggleRunning(table) {
  clearInterval(timer);
  table.isReplayRunning = !table.isReplayRunning;
  if (table.isReplayRunning) {
    stepBy(table, isAtEnd(table) ? -Infinity : 1);
    timer = setInterval(() => (isAtEnd(table) ? toggleRunning(table) : stepBy(table, 1)), STEP_MS);
  }
  redraw();
}

/**
 * A replay that has left the screen has ended too.
 * @param {Table} table
 */
function isAtEnd(table) {
  const replay = table === tableInView() && replayOf(table);
  return !replay || replay.step >= replay.steps;
}
