// The keys that work wherever the focus is, short of a text box or a dialog.

import { preferences } from '../app/preferences.js';
import { replayOf, stepBy } from '../app/replay.js';
import { tableInView } from '../app/screen.js';
import { redraw, state } from '../app/state.js';
import { openSheet } from '../app/talk.js';
import { openHelp } from '../dialogs/help.js';
import { games } from '../games/index.js';
import { focusHome, isComposing, isTyping } from '../ui/focus.js';
import { startCommand } from './talk.js';

/** @type {Record<string, number>} */
const REPLAY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event) || state.dialog) return;
  const isInTalk = event.target instanceof Element && event.target.id === 'say';
  if (event.key === 'Escape' && (state.sheet || isInTalk)) {
    openSheet(null);
    return focusHome();
  }
  if (isTyping(event.target)) return;
  const key = keyOf(event);
  const isCharacter = key.length === 1;
  if (isCharacter && key !== ' ' && !preferences.shortcuts) return;
  if (!isCharacter && usesKeys(event.target)) return;
  if (!press(key, event)) return;
  event.preventDefault();
  redraw();
}

/**
 * Digits go by their place, since some layouts need Shift for them, and so do the letters of other
 * alphabets. The rest go by their meaning.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  const digit = shiftKey ? undefined : /^Digit(\d)$/.exec(code)?.[1];
  const isOtherLetter = /^[\p{L}\p{M}]$/u.test(key) && !/^\p{Script=Latin}$/u.test(key);
  const letter = isOtherLetter ? /^Key([A-Z])$/.exec(code)?.[1] : undefined;
  const meant = digit ?? letter ?? key;
  return meant.length === 1 ? meant.toLowerCase() : meant;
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
  else if (key === '?') openHelp();
  else if (table && replayOf(table) && key in REPLAY_STEPS) stepBy(table, REPLAY_STEPS[key]);
  else return table !== null && games[table.scene.kind].press(table, key, event);
  return true;
}
