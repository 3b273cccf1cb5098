// A class's screen: its pupils by its assignments.

import { attempt, request } from '../app/actions.js';
import { go } from '../app/navigation.js';
import { download } from '../app/results.js';
import { addressOf } from '../app/routes.js';
import { redraw } from '../app/state.js';
import { notice } from '../screens/notices.js';
import { button, checkbox } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';
import { openAssign, openAssignment } from './assign.js';
import { grid, loadGrid } from './grid.js';
import { askToDeleteClass, openPupil } from './pupil.js';
import { askForNewSlips, progressView } from './slips.js';
import { dueDay, standingView } from './words.js';
import { openWork } from './work.js';

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

let showsOnlyMissing = false;
let scrolled = { name: '', top: 0, left: 0 };
/** @type {{of: Wire.ClassGrid, onlyMissing: boolean, view: Tag} | null} */
let drawn = null;

/**
 * @param {Send} send
 * @param {string} name
 * @param {Wire.ClassRow[]} classes
 * @returns {Promise<Answer | Route>}
 */
export async function visitClass(send, name, classes) {
  if (classes.length === 0) return { to: 'enrol', name: '' };
  const wanted = name || grid?.class;
  const known = classes.find((it) => it.name === wanted) ?? classes[0];
  if (known.name !== name) return { to: 'class', name: known.name };
  const refusal = await loadGrid(send, name);
  const layout = () =>
    grid && !refusal
      ? classLayout(grid, classes)
      : notice('No class to show', null, refusal?.cause);
  return { is: 'class', layout };
}

/**
 * @param {Wire.ClassGrid} shown
 * @param {Wire.ClassRow[]} classes
 * @returns {Layout}
 */
function classLayout(shown, classes) {
  const { class: name, pupils, assignments } = shown;
  const waiting = pupils.filter((pupil) => pupil.slip_unused).length;
  const filter = checkbox('Only pupils with work to do', {
    checked: showsOnlyMissing,
    onchange: ({ target }) => {
      showsOnlyMissing = target.checked;
      redraw();
    },
  });
  const summary = `${count(pupils.length, 'pupil')} · ${count(assignments.length, 'assignment')}`;
  return {
    title: name,
    main: h(
      'div.sheet.class',
      h(
        'div.buttons.apart',
        h('h1', { tabindex: -1 }, h('bdi', name), ' ', h('small', summary)),
        h(
          'div.buttons',
          classes.length > 1 && classPicker(name, classes),
          enrolLink('', 'New class'),
        ),
      ),
      h(
        'div.buttons',
        button('Set homework', () => openAssign(shown), { primary: true, icon: 'plus' }),
        button('Gradebook (.xlsx)', () => downloadGradebook(name, 'xlsx')),
        button('Gradebook (CSV)', () => downloadGradebook(name, 'csv')),
        enrolLink(name, 'Add pupils'),
      ),
      progressView(),
      assignments.length > 0 && filter,
      h(
        'div.marks',
        {
          key: name,
          tabindex: 0,
          role: 'region',
          'aria-label': 'Marks',
          mounted: keepScrolled(name),
        },
        tableOnce(shown),
      ),
      h(
        'div.buttons',
        waiting > 0 && button(`New slips for ${waiting}`, () => askForNewSlips(name, waiting)),
        button('Delete the class', () => askToDeleteClass(name)),
      ),
    ),
  };
}

/**
 * @param {string} name
 * @param {string} label
 */
const enrolLink = (name, label) =>
  h('a.button', { href: addressOf({ to: 'enrol', name }) }, icon('people'), label);

/**
 * @param {string} name
 * @param {Wire.ClassRow[]} classes
 */
function classPicker(name, classes) {
  return h(
    'select',
    {
      'aria-label': 'Class',
      value: name,
      onchange: ({ target }) => go({ to: 'class', name: target.value }),
    },
    classes.map((it) => h('option', { value: it.name }, it.name)),
  );
}

/**
 * A teacher who comes back from one pupil's replay goes on to the next.
 * @param {string} name
 * @returns {Props['mounted']}
 */
const keepScrolled = (name) => (element) => {
  if (scrolled.name === name) element.scrollTo(scrolled);
  element.onscroll = () => (scrolled = { name, top: element.scrollTop, left: element.scrollLeft });
};

/**
 * A class can have thousands of cells, which need not be described for each line of talk.
 * @param {Wire.ClassGrid} shown
 */
function tableOnce(shown) {
  if (drawn?.of !== shown || drawn.onlyMissing !== showsOnlyMissing) {
    drawn = { of: shown, onlyMissing: showsOnlyMissing, view: tableView(shown) };
  }
  return drawn.view;
}

/** @param {Wire.ClassGrid} shown */
function tableView(shown) {
  const { class: name, pupils, assignments } = shown;
  const headings = assignments.map((assignment, column) => {
    const done = pupils.filter(({ work }) => work[column].mark !== null).length;
    const words = [
      h('bdi', assignment.name),
      ' ',
      h('small', dueDay(assignment)),
      ' ',
      h('small', `${done} of ${pupils.length} done`),
    ];
    return h(
      'th',
      { scope: 'col', key: assignment.id },
      cellButton(words, () => openAssignment(shown, assignment)),
    );
  });
  const hasWorkToDo = (/** @type {Wire.GridRow} */ { work }) =>
    work.some(({ mark }) => mark === null);
  const listed = showsOnlyMissing && assignments.length > 0 ? pupils.filter(hasWorkToDo) : pupils;
  const rows = listed.map((pupil) => {
    const account = [h('bdi', pupil.name), pupil.slip_unused && ' · slip unused'];
    const who = [h('bdi', pupil.full_name), ' ', h('small', account)];
    const cells = assignments.map((assignment, column) =>
      h(
        'td',
        cellButton(standingView(pupil.work[column], assignment), () => openWork(pupil, assignment)),
      ),
    );
    return h(
      'tr',
      { key: pupil.name },
      h(
        'th',
        { scope: 'row' },
        cellButton(who, () => openPupil(pupil, name)),
      ),
      cells,
    );
  });
  return h(
    'table',
    h('thead', h('tr', h('th', { scope: 'col' }, h('span', 'Pupil')), headings)),
    h('tbody', rows),
  );
}

/**
 * @param {Content} content
 * @param {() => void} onclick
 */
const cellButton = (content, onclick) => h('button', { type: 'button', onclick }, content);

/**
 * @param {string} name
 * @param {'csv' | 'xlsx'} format
 */
function downloadGradebook(name, format) {
  return request(async (send) => {
    const line = format === 'xlsx' ? `gradebook ${name} xlsx` : `gradebook ${name}`;
    const { csv, xlsx } = (await attempt(send, line)).info('gradebook') ?? {};
    if (csv) download(`${name}.csv`, new Blob([csv], { type: 'text/csv' }));
    if (xlsx) {
      const bytes = Uint8Array.from(atob(xlsx), (letter) => letter.charCodeAt(0));
      download(`${name}.xlsx`, new Blob([bytes], { type: XLSX }));
    }
  });
}
