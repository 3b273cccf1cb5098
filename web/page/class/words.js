// How an assignment and a piece of work are put in words.

import { h } from '../ui/dom.js';

const DAY = /** @type {const} */ ({ weekday: 'short', day: 'numeric', month: 'short' });
const TIME = /** @type {const} */ ({ hour: 'numeric', minute: '2-digit' });

/**
 * In this browser's time zone.
 * @param {Wire.Assignment} assignment
 */
export function dueInWords({ due }) {
  if (!due) return 'No due date';
  const date = new Date(due);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return `Due ${date.toLocaleString(undefined, { ...DAY, year, ...TIME })}`;
}

/** @param {Wire.Assignment} assignment */
export const dueDay = ({ due }) => due && new Date(due).toLocaleDateString(undefined, DAY);

/**
 * @param {Wire.Work} work
 * @param {Wire.Assignment} assignment
 */
export function standingView(
  { mark, status, late, overruled },
  { task, past_due: isPastDue, closed },
) {
  if (mark !== null) {
    return [
      h('b', mark),
      overruled && [' ', h('span.tag', 'given')],
      task === 'race' && !closed && !overruled && [' ', h('span.tag', 'provisional')],
      late && [' ', h('span.tag.gold', 'late')],
    ];
  }
  if (status === 'begun') return h('span.tag', 'begun');
  return isPastDue || closed ? h('span.tag.live', 'missing') : h('small', 'not begun');
}

/**
 * The end of a command that is about one assignment.
 * @param {Wire.Assignment} assignment
 */
export const inClass = (assignment) => `class ${assignment.class}`;
