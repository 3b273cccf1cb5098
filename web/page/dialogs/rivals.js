// Opening a table of Rivals, or a series of them.

import { enter } from '../app/actions.js';
import { redraw } from '../app/state.js';
import { form, labelled, segments } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { openDialog } from './dialog.js';
import { limitFields, raceTerms, refereeField } from './gather.js';

const ABOUT = {
  table: 'Up to six players share one game.',
  series:
    'Up to 64 players or bots play for points, at tables that are drawn afresh for each game.',
};

/** @type {[keyof typeof ABOUT, string][]} */
const MODES = [
  ['table', 'One table'],
  ['series', 'A series'],
];

export function openRivals() {
  /** @type {keyof typeof ABOUT} */
  let mode = 'table';
  /** @param {Record<string, string>} values */
  const submit = (values) =>
    enter(mode === 'table' ? 'rivals new' : `race rivals ${values.course} ${raceTerms(values)}`);
  openDialog('Play with friends', () =>
    form(
      'form.stack',
      submit,
      segments('How to play', MODES, mode, (chosen) => {
        mode = chosen;
        redraw();
      }),
      h('p', ABOUT[mode]),
      mode === 'series' && [seriesFields(), refereeField()],
      h('button.button.primary', 'Get a link to share'),
    ),
  );
}

/** A series' terms, which a class's form asks for too. */
export function seriesFields() {
  const options = ['normal', 'easy', 'hard'].map((level) =>
    h('option', { value: level === 'normal' ? 'new' : `new ${level}` }, level),
  );
  return [
    labelled(
      'Computers for the spare seats',
      h('select', { name: 'course', key: 'rivals' }, options),
    ),
    limitFields('Minutes a game', 'Games', 3),
  ];
}
