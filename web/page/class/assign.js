// Setting an assignment, moving its due date, and taking it back.

import { oneAtATime, request } from '../app/actions.js';
import { loadCourses } from '../app/lists.js';
import { downloadResults } from '../app/results.js';
import { watchLink } from '../app/routes.js';
import { redraw, state } from '../app/state.js';
import { closeDialog, confirmFirst, openDialog } from '../dialogs/dialog.js';
import { limitFields, raceTerms } from '../dialogs/gather.js';
import { seriesFields } from '../dialogs/rivals.js';
import { games } from '../games/index.js';
import { whileVisiting } from '../net/session.js';
import { button, field, form, labelled, segments } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { LEVELS, capital, nameList } from '../ui/words.js';
import { change, loadGrid } from './grid.js';
import { inClass } from './words.js';

/** @type {[Wire.TaskKind, string][]} */
const TASKS = [
  ['solve', 'Solve a puzzle'],
  ['make', 'Make one'],
  ['race', 'Race'],
];

/** @type {[CourseKind, string][]} */
const KINDS = [
  ['zero', 'A board'],
  ['quest', 'A labyrinth'],
];

/** @type {[Kind, string][]} */
const RACE_KINDS = [...KINDS, ['rivals', 'Rivals']];

const OPTIONAL = { required: false };
const END_OF_DAY = '23:59';

/** @param {Wire.ClassGrid} of */
export function openAssign(of) {
  /** @type {{task: Wire.TaskKind, kind: Kind, race: string, races: RaceRow[], problem: string}} */
  const choice = { task: 'solve', kind: 'zero', race: '', races: [], problem: '' };
  /** @param {Partial<typeof choice>} changes */
  const choose = (changes) => {
    Object.assign(choice, changes);
    // Rivals is no puzzle to solve or to make.
    if (choice.task !== 'race' && choice.kind === 'rivals') choice.kind = 'zero';
    redraw();
  };
  request(async (send) => {
    const [races] = await Promise.all([send('races'), loadCourses(send)]);
    choose({ races: races.info('races')?.races ?? [] });
  });

  /** @param {Record<string, string>} values */
  const submit = (values) =>
    // To open a race leads to its screen, and the teacher is to stay at this one.
    whileVisiting(
      oneAtATime(async (send) => {
        const refusal = await assign(send, of, { ...values, task: choice.task, kind: choice.kind });
        if (refusal) choose({ problem: refusal.cause });
        else closeDialog();
        await loadGrid(send, of.class);
      }),
    );
  openDialog('Set homework', () => {
    const { task, kind, race, races, problem } = choice;
    const isPastRace = task === 'race' && race !== '';
    return form(
      'form.stack',
      submit,
      field('Name', {
        name: 'name',
        maxlength: 20,
        autocomplete: 'off',
      }),
      h('small', 'Such as week-1. It heads the column of marks.'),
      segments('Task', TASKS, task, (chosen) => choose({ task: chosen })),
      task === 'race' && raceChoice(races, race, (chosen) => choose({ race: chosen })),
      !isPastRace && [
        segments('Game', task === 'race' ? RACE_KINDS : KINDS, kind, (chosen) =>
          choose({ kind: chosen }),
        ),
        kind === 'rivals' ? seriesFields() : termsView(task, kind),
      ],
      dueFields(null),
      h('p.problem', { role: 'alert' }, problem),
      h('button.button.primary', 'Set it'),
    );
  });
}

/**
 * @param {RaceRow[]} races
 * @param {string} chosen
 * @param {(race: string) => void} choose
 */
function raceChoice(races, chosen, choose) {
  return labelled(
    'Which race',
    h(
      'select',
      { name: 'race', value: chosen, onchange: ({ target }) => choose(target.value) },
      h('option', { value: '' }, 'A new one, which you referee'),
      races.map(({ race, kind, name, date }) =>
        h(
          'option',
          { value: race },
          `Race ${race} ${kind === 'rivals' ? 'of Rivals' : `on ${name}`}, ${date}`,
        ),
      ),
    ),
  );
}

/**
 * @param {Wire.TaskKind} task
 * @param {CourseKind} kind
 */
function termsView(task, kind) {
  const game = games[kind];
  if (task === 'make') {
    const label = `Least number of ${kind === 'zero' ? 'cells' : 'caves'}`;
    return field(label, { ...OPTIONAL, name: 'size', type: 'number', min: 1, placeholder: 1 });
  }
  const forWhom = task === 'race' ? 'that no one has seen' : 'for each pupil';
  const options = [
    LEVELS.map((level) => h('option', { value: `new ${level}` }, `A new ${level} one ${forWhom}`)),
    state.lobby.courses[kind].rows.map((course) =>
      h('option', { value: course.name }, `${course.name} for all (${game.describe(course)})`),
    ),
  ];
  return [
    labelled(capital(game.ground), h('select', { name: 'course', key: kind }, options)),
    task === 'race' && limitFields('Minutes', 'Rounds', 1),
  ];
}

/** @param {string | null} due */
function dueFields(due) {
  const date = due ? new Date(due) : null;
  const local = date && new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  return h(
    'div.buttons.even',
    field('Due on', {
      ...OPTIONAL,
      name: 'day',
      type: 'date',
      max: '9998-12-31',
      value: local?.slice(0, 10) ?? '',
    }),
    field('At', {
      ...OPTIONAL,
      name: 'time',
      type: 'time',
      value: local?.slice(11, 16) ?? END_OF_DAY,
    }),
  );
}

/**
 * The time is meant in this browser's zone, whatever the server's.
 * @param {Record<string, string>} values
 */
function dueTerm({ day, time }) {
  if (!day) return 'due never';
  const clock = time && time !== END_OF_DAY ? time : `${END_OF_DAY}:59`;
  return `due ${new Date(`${day}T${clock}`).toISOString()}`;
}

/**
 * @param {Send} send
 * @param {Wire.ClassGrid} of
 * @param {Record<string, string>} values
 */
async function assign(send, of, values) {
  const name = values.name.trim().replace(/\s+/g, '-');
  const { task, kind, course, size, race } = values;
  /** @param {string} terms */
  const set = async (terms) =>
    (await send(`assign ${name} ${terms} ${dueTerm(values)} class ${of.class}`)).error;
  if (task === 'solve') return set(`${kind} ${course}`);
  if (task === 'make') return set(`${kind === 'zero' ? 'board' : 'labyrinth'} size ${size || 1}`);
  if (race) return set(`race ${race}`);

  const opened = await send(`race ${kind} ${course} referee ${raceTerms(values)}`);
  if (opened.error) return opened.error;
  const refusal = await set(`race ${state.place.id}`);
  await send(refusal ? 'finish' : 'away');
  return refusal;
}

/**
 * @param {Wire.ClassGrid} of
 * @param {Wire.Assignment} assignment
 */
export function openAssignment(of, assignment) {
  const { id, name, about, due, race } = assignment;
  const column = of.assignments.findIndex((it) => it.id === id);
  const missing = of.pupils.filter(({ work }) => work[column].mark === null);
  /** @param {Record<string, string>} values */
  const move = (values) =>
    change(`assign ${name} ${dueTerm(values)} ${inClass(assignment)}`, closeDialog);
  const takeBack = () =>
    confirmFirst(
      `Take ${name} back?`,
      'Its marks go for good. Games and files stay, and a file or a race is then open to all.',
      'Take back',
      () => change(`unassign ${name} ${inClass(assignment)}`),
      () => openAssignment(of, assignment),
    );
  const names = nameList(
    missing.map((pupil) => pupil.full_name),
    40,
  );
  openDialog(name, () => [
    h('p', `${capital(about)}.`),
    race &&
      h(
        'div.buttons',
        h('a.button.primary', { href: watchLink(race) }, 'Go to the race'),
        button('Download the results', () => downloadResults(race)),
      ),
    h('p', missing.length > 0 ? `No mark yet: ${names}.` : 'Everyone has a mark.'),
    form(
      'form.stack',
      move,
      dueFields(due),
      h(
        'div.buttons.apart',
        h('button.button', 'Move the due date'),
        button('Take it back', takeBack),
      ),
    ),
  ]);
}
