// Opening something to play with friends: a race, a Fellowship or a vote.

import { enter, openCrowd } from '../app/actions.js';
import { redraw, state } from '../app/state.js';
import { games } from '../games/index.js';
import { checkbox, field, form, labelled, segments } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { LEVELS, capital } from '../ui/words.js';
import { closeDialog, openDialog } from './dialog.js';

const ABOUT = {
  invite: 'Up to four players share one party, and each fights with their own member.',
  crowd:
    'Everyone who watches has a vote on each move. It suits a big screen and a room of phones.',
  race: 'Up to 64 players each get the same game, and the best result wins.',
};

/** @type {[keyof typeof ABOUT, string][]} */
const MODES = [
  ['invite', 'One Fellowship'],
  ['race', 'A race'],
  ['crowd', 'By vote'],
];

/** @param {CourseKind} kind */
export function openGather(kind) {
  const game = games[kind];
  /** @type {keyof typeof ABOUT} */
  let mode = game.shared ? 'invite' : 'race';
  let picked = '';

  /** @param {Record<string, string>} values */
  const submit = (values) => {
    const { course = '' } = values;
    closeDialog();
    if (mode === 'crowd') openCrowd(`crowd ${course}`);
    else {
      enter(mode === 'race' ? `race ${kind} ${course} ${raceTerms(values)}` : `invite ${course}`);
    }
  };
  /** @param {keyof typeof ABOUT} chosen */
  const choose = (chosen) => {
    mode = chosen;
    redraw();
  };
  // The courses may still be on their way when the dialog opens.
  const options = () => [
    LEVELS.map((level) =>
      h('option', { value: `new ${level}` }, `A new ${level} one, that no one has seen`),
    ),
    state.lobby.courses[kind].rows.map((course) =>
      h('option', { value: course.name }, `${course.name} (${game.describe(course)})`),
    ),
  ];
  const courseSelect = () => {
    // An easy quest is all but won from the start, which leaves a vote nothing to decide.
    const usual = mode === 'crowd' ? 'new normal' : 'new easy';
    /** @type {Props['onchange']} */
    const onchange = ({ target }) => (picked = target.value);
    return h('select', { name: 'course', value: picked || usual, onchange }, options());
  };

  openDialog('Play with friends', () =>
    form(
      'form.stack',
      submit,
      game.shared && segments('How to play', MODES, mode, choose),
      h('p', ABOUT[mode]),
      labelled(capital(game.ground), courseSelect()),
      mode === 'race' && [
        limitFields('Minutes', 'Rounds', 1),
        checkbox('Let anyone watch the racers’ moves', { name: 'open', value: 'open' }),
        refereeField(),
      ],
      h('button.button.primary', 'Get a link to share'),
    ),
  );
}

export const refereeField = () =>
  checkbox('Referee it, without playing', { name: 'referee', value: 'referee' });

/**
 * A race's time limit and its number of rounds, under these labels.
 * @param {string} minutes
 * @param {string} rounds
 * @param {number} usualRounds
 */
export function limitFields(minutes, rounds, usualRounds) {
  const optional = { type: 'number', required: false };
  return h(
    'div.buttons.even',
    field(minutes, {
      ...optional,
      name: 'minutes',
      min: 0.1,
      max: 240,
      step: 'any',
      placeholder: '∞',
    }),
    field(rounds, { ...optional, name: 'rounds', min: 1, max: 100, placeholder: usualRounds }),
  );
}

/**
 * What follows the course in `race`.
 * @param {Record<string, string>} values Those of a form.
 */
export const raceTerms = ({ open, referee, minutes, rounds }) =>
  [open, referee, minutes && `minutes ${minutes}`, rounds && `rounds ${rounds}`].join(' ');
