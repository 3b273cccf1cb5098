// What the games' screens and keys have in common during play.

import { play } from '../app/actions.js';
import { confirmFirst } from '../dialogs/dialog.js';
import { COMPASS } from '../map/layout.js';
import { h } from '../ui/dom.js';

/** @type {Record<string, Direction>} */
export const ARROWS = {
  ArrowUp: 'north',
  ArrowRight: 'east',
  ArrowDown: 'south',
  ArrowLeft: 'west',
};

/**
 * The member that a digit picks. Shift changes the key's meaning, so its place counts first.
 * @param {Member[]} members
 * @param {string} key
 * @param {KeyboardEvent} event
 * @returns {Member | undefined}
 */
export function memberForKey(members, key, { code }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? key;
  return members[Number(digit) - 1];
}

/**
 * The line that says what is wanted now. The keyboard comes back to it after a move.
 * @param {Content[]} content
 */
export function question(...content) {
  return h('h2.question', { tabindex: -1, 'data-home': '', 'aria-live': 'polite' }, content);
}

/** @param {[label: string, value: Content][]} facts */
export function factList(facts) {
  const rows = facts.map(([label, value]) =>
    h('div', { key: label }, h('dt', label), h('dd', value)),
  );
  return h('dl.facts', rows);
}

/**
 * Blanks where no passage leads, which keep the buttons of the ways in the shape of a compass.
 * @param {string[]} open
 */
export const walls = (open) =>
  Object.keys(COMPASS)
    .filter((way) => !open.includes(way))
    .map((way) => h('span.wall', { key: way, vars: { way } }));

/**
 * For a line that makes a game unranked. A day has only one ranked try, so there it asks first.
 * @param {Table} table
 * @param {string} verb
 * @param {() => void} action
 */
export function unranking({ scene }, verb, action) {
  if (!scene.daily || !scene.ranked) return action();
  confirmFirst(
    'End today’s ranked try?',
    'Only the first try, without help, enters today’s scores.',
    verb,
    action,
  );
}

/** @param {Table} table */
export const askForHint = (table) => unranking(table, 'Take a hint', () => play('hint'));
