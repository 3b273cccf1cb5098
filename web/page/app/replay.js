// Stepping through a finished game.

import { attempt, oneAtATime, request } from './actions.js';
import { redraw, tableInView } from './state.js';

const STEP_MS = 1400;

let timer = 0;

/** @param {Table} table */
export function startReplay({ scene }) {
  oneAtATime((send) => attempt(send, `replay ${scene.game} steps`));
}

/**
 * Goes to a step. A dragged slider asks for many, and only the latest is fetched.
 * @param {Table} table
 * @param {number} step
 */
export function seek(table, step) {
  if (!table.replay) return;
  table.replay.wanted = Math.min(Math.max(step, table.replay.first), table.replay.steps);
  request(async (send) => {
    const wanted = table.replay?.wanted ?? null;
    if (table !== tableInView() || wanted === null) return;
    if (wanted !== table.replay?.step) await send(String(wanted));
    if (table.replay?.wanted === wanted) table.replay.wanted = null;
  });
}

/**
 * @param {Table} table
 * @param {number} steps
 */
export function stepBy(table, steps) {
  if (table.replay) seek(table, (table.replay.wanted ?? table.replay.step) + steps);
}

/** @param {Table} table */
export function toggleRunning(table) {
  const { replay } = table;
  if (!replay) return;
  clearInterval(timer);
  replay.running = !replay.running;
  if (replay.running) {
    seek(table, replay.step < replay.steps ? replay.step + 1 : 0);
    timer = setInterval(() => runOn(table), STEP_MS);
  }
  redraw();
}

/** @param {Table} table */
function runOn(table) {
  const { replay } = table;
  if (table !== tableInView() || !replay) clearInterval(timer);
  else if (replay.step < replay.steps) stepBy(table, 1);
  else toggleRunning(table);
}
