// One cell of the grid: a pupil's work, and its mark.

import { attempt, enter, request } from '../app/actions.js';
import { replayLink, watchLink } from '../app/routes.js';
import { closeDialog, openDialog } from '../dialogs/dialog.js';
import { button, field, form } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { capital } from '../ui/words.js';
import { change } from './grid.js';
import { dueInWords, inClass, standingView } from './words.js';

/**
 * @param {Wire.GridRow} pupil
 * @param {Wire.Assignment} assignment
 */
export function openWork(pupil, assignment) {
  const cell = `${pupil.name} ${assignment.name}`;
  /** @param {string} mark */
  const give = (mark) => change(`mark ${cell} ${mark} ${inClass(assignment)}`, closeDialog);
  return request(async (send) => {
    const shown = (await attempt(send, `work ${cell} ${inClass(assignment)}`)).info('work');
    if (!shown) return;
    const { work, source } = shown;
    const mark = field('Your own mark', { name: 'mark', type: 'number', min: 0, max: 100 });
    openDialog(`${pupil.full_name}: ${assignment.name}`, () => [
      h('small', `${capital(assignment.about)} · ${dueInWords(assignment)}`),
      h('p.work-mark', 'Mark: ', standingView(work, assignment)),
      work.on_time !== undefined && h('p', `On time, it had ${work.on_time}.`),
      source && h('pre.source', { tabindex: 0 }, source),
      h('div.buttons', linksView(work, assignment)),
      form('form.with-button', (values) => give(values.mark), mark, h('button.button', 'Give it')),
      work.overruled && button('Use the server’s mark', () => give('auto')),
    ]);
  });
}

/**
 * @param {Wire.Work} work
 * @param {Wire.Assignment} assignment
 */
function linksView({ game, file }, { kind, race }) {
  return [
    game && h('a.button.primary', { href: replayLink(game) }, icon('play'), 'See the game'),
    file && button('Play it', () => enter(`${kind} ${file}`), { primary: true, icon: 'play' }),
    race && h('a.button', { href: watchLink(race) }, icon('cup'), 'Standings'),
  ];
}
