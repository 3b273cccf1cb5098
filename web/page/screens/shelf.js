// The lobby's labyrinths and boards.

import { enter, playCourse } from '../app/actions.js';
import { openSubmit } from '../app/later.js';
import { showMore } from '../app/lists.js';
import { mayOnlyWatch, state } from '../app/state.js';
import { games } from '../games/index.js';
import { button, once, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { LEVELS, capital } from '../ui/words.js';

/** A class's homework must not make the lobby a long list. */
const SUBMISSIONS_AT_FIRST = 4;

/** @param {CourseKind} kind */
export function shelfView(kind) {
  const { ground } = games[kind];
  const courses = state.lobby.courses[kind];
  const submitted = courses.rows.filter(({ owner }) => owner);
  const shown = courses.pages > 1 ? submitted : submitted.slice(0, SUBMISSIONS_AT_FIRST);
  const tiles = (/** @type {Course[]} */ rows) =>
    h(
      'ul.courses',
      rows.map((course) => courseView(kind, course)),
    );
  const levels = LEVELS.map((level) =>
    button([capital(level), spoken(` new ${ground}`)], () => enter(`${kind} new ${level}`)),
  );
  return h(
    'section.panel.course-shelf',
    h('h2', `${capital(ground)}s`),
    h('div.buttons.even', h('small', 'New:'), levels),
    tiles(courses.rows.filter(({ owner }) => !owner)),
    shown.length > 0 && [h('h3', 'Made by players'), tiles(shown)],
    h(
      'div.buttons',
      (courses.more || shown.length < submitted.length) &&
        button('Show more', () => showMore(courses)),
      state.lobby.takesFiles && !mayOnlyWatch() && button('Hand one in', () => openSubmit()),
    ),
  );
}

/**
 * @param {CourseKind} kind
 * @param {Course} course
 */
function courseView(kind, course) {
  const { name, owner, won, own_best: best } = course;
  return h(
    'li',
    { key: name },
    h(
      'button.course',
      { type: 'button', onclick: once(() => playCourse(kind, name)) },
      h('b', { translate: 'no' }, name.split('/').at(-1)),
      ' ',
      owner && [h('small', 'by ', h('bdi', owner)), ' '],
      h('small', games[kind].describe(course)),
      best !== null && [
        ' ',
        h('small', { class: { won } }, won ? [icon('tick'), 'Won'] : 'Cleared', ` in ${best}`),
      ],
    ),
  );
}
