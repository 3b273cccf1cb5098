// The keys that work wherever the focus is, short of a text box or a dialog.

import { openHelp } from '../dialogs/help.js';
import { games } from '../games/index.js';
import { startCommand } from '../screens/talk.js';
import { isTyping } from '../ui/focus.js';
import { preferences } from './preferences.js';
import { stepBy } from './replay.js';
import { redraw, state, tableInView } from './state.js';

/** @type {Record<string, number>} */
const REPLAY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (state.dialog || isTyping(event.target)) return;
  const key = keyOf(event);
  if (key.length === 1 ? key !== ' ' && !preferences.shortcuts : usesKeys(event.target)) return;
  if (!press(key, event)) return;
  event.preventDefault();
  redraw();
}

/**
 * Digits go by their place, since some layouts need Shift for them, and the rest by their meaning.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  const digit = shiftKey ? undefined : /^Digit(\d)$/.exec(code)?.[1];
  return digit ?? (key.length === 1 ? key.toLowerCase() : key);
}

/**
 * Whether an element has its own use for the arrows.
 * @param {EventTarget | null} target
 */
const usesKeys = (target) => target instanceof Element && target.matches('input, .feed');

/**
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function press(key, event) {
  const table = tableInView();
  if (key === '/') startCommand();
  else if (key === '?') openHelp(table?.scene.kind);
  else if (table?.replay && key in REPLAY_STEPS) stepBy(table, REPLAY_STEPS[key]);
  else return table !== null && games[table.scene.kind].press(table, key, event);
  return true;
}
