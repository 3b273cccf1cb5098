// What a pupil is told about their work: a try at a puzzle, or a file.

import { enter } from '../app/actions.js';
import { root } from '../app/routes.js';
import { state } from '../app/state.js';
import { replayButton } from '../games/endings.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';

/**
 * @param {Table} table
 * @param {Wire.Homework} homework
 * @param {Content} review
 */
export function afterHomework(table, { name, mark, late, past_due: isPastDue }, review) {
  const isFull = mark === 100;
  const verdict = `Your mark for ${name} is ${mark} of 100${late ? ', and it was late' : ''}.`;
  return [
    mark !== null &&
      h('p.verdict', { role: 'status' }, verdict, !isFull && ' Your best try counts.'),
    h(
      'div.buttons',
      button('Play again', () => enter(`again ${table.scene.game}`), { primary: !isFull }),
      h('a.button', { href: root.href, class: { primary: isFull } }, 'Lobby'),
      replayButton(table),
      isPastDue && review,
    ),
  ];
}

/** @param {string} fileName */
export function taskOfFile(fileName) {
  const homework = state.homework?.assignments.find(
    ({ name, task }) => task === 'make' && name === fileName,
  );
  return homework && h('small', `This is homework: ${homework.about}.`);
}

/** @param {string} fileName */
export function markOfFile(fileName) {
  const homework = state.homework?.assignments.find(({ file }) => file === fileName);
  return homework && ` Its mark is ${homework.mark} of 100.`;
}
