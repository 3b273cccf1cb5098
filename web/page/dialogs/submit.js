// Handing in a labyrinth or a board, and what has been handed in.

import { attempt, enter, request } from '../app/actions.js';
import { classScreens } from '../app/classes.js';
import { submitText, textOf } from '../app/files.js';
import { loadCourses } from '../app/lists.js';
import { redraw, state } from '../app/state.js';
import { games } from '../games/index.js';
import { keepWork, recallWork } from '../net/person.js';
import { AS_TYPED, button, field, form, labelled, segments, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { capital } from '../ui/words.js';
import { openAccount } from './account.js';
import { confirmFirst, openDialog } from './dialog.js';

/** @typedef {'new' | 'mine' | 'all'} Tab */

/** @type {[Tab, string][]} */
const TABS = [
  ['new', 'Hand in'],
  ['mine', 'Yours'],
  ['all', 'Everyone’s'],
];

/**
 * It outlasts the dialog and a reload, so that a stray click loses no work.
 * @type {{name: string, text: string}}
 */
const draft = { name: '', text: '', ...recallWork('submission') };
/** @type {{isChecking?: boolean, problem?: string, report?: Topics['submission']}} */
let outcome = {};
/** @type {Topics['submissions'] & {pages: number} | null} */
let listed = null;

/** @param {Tab} tab */
export function openSubmit(tab = 'new') {
  outcome = {};
  listed = null;
  if (tab !== 'new') request((send) => load(send, tab));
  openDialog('Your own labyrinths and boards', () => [
    segments('Submissions', TABS, tab, openSubmit),
    tab === 'new' ? newView() : listView(tab),
  ]);
}

/** @param {string} name That of the assignment, which the file must have too. */
export function openSubmitFor(name) {
  edit({ name });
  openSubmit();
}

function newView() {
  if (!state.me.account) {
    return [
      h('p', 'With an account, you can hand in a labyrinth or a board for anyone here to play.'),
      h(
        'div.buttons',
        button('Sign in', () => openAccount('login'), { primary: true }),
        button('Register', () => openAccount('register')),
      ),
    ];
  }
  /** @type {(name: keyof typeof draft) => Props} */
  const bound = (name) => ({
    value: draft[name],
    oninput: ({ target }) => edit({ [name]: target.value }),
  });
  return form(
    'form.stack',
    handIn,
    field('Name', { ...bound('name'), maxlength: 20, autocomplete: 'off' }),
    classScreens?.taskOfFile(draft.name),
    labelled(
      'Paste it here',
      h('textarea', { ...bound('text'), ...AS_TYPED, required: true, rows: 7, wrap: 'off' }),
    ),
    field('Or pick a file', { type: 'file', required: false, onchange: pick }),
    h('details', h('summary', 'How to write one'), formatView()),
    h('button.button.primary', outcome.isChecking ? 'Checking…' : 'Check and hand in'),
    h('div.report', { role: 'status' }, outcomeView()),
  );
}

function formatView() {
  return [
    h(
      'p',
      'A labyrinth has a line for each cave: its number, then where north, east, south and west lead. 0 is a wall, and 100 is Mount Api.',
    ),
    h('pre', '1,0,2,0,0\n2,0,100,0,1'),
    h('p', 'A board has its height and width, its rows, and the target number of steps.'),
    h('pre', '2 3\n1 1 0\n1 1 1\n2'),
  ];
}

/** @param {Partial<typeof draft>} changes */
function edit(changes) {
  keepWork('submission', Object.assign(draft, changes));
  redraw();
}

/** @type {Props['onchange']} */
const pick = async ({ target }) => {
  const file = target.files?.[0];
  if (!file) return;
  const { text, problem } = await textOf(file);
  // A browser reports no change when the same file is picked again, even once it is mended.
  target.value = '';
  outcome = { problem };
  const stem = file.name.replace(/\.\w+$/, '').replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-');
  edit(text === undefined ? {} : { text, name: draft.name || stem.slice(0, 20) });
};

async function handIn() {
  if (outcome.isChecking) return;
  outcome = { isChecking: true };
  redraw();
  await request(async (send) => {
    outcome = await submitText(send, draft.name, draft.text);
    await loadCourses(send);
  });
  outcome.isChecking = false;
  redraw();
}

function outcomeView() {
  const { problem, report } = outcome;
  const faults = report?.faults.map(({ line, warning, cause, excerpt }) =>
    h(
      'li',
      { class: { warning } },
      h('b', warning ? `Line ${line}, warning: ` : `Line ${line}: `),
      cause,
      excerpt && h('pre', excerpt),
    ),
  );
  const reveal = (/** @type {HTMLElement} */ element) => element.scrollIntoView();
  return (
    (problem || report) &&
    h(
      'div.stack',
      { mounted: reveal },
      problem && h('p.problem', problem),
      report?.stored && storedView(report),
      faults?.length ? h('ul', faults) : null,
    )
  );
}

/** @param {StoredFile} stored */
function storedView({ name, kind, replaced, difficulty, findings }) {
  const mark = classScreens?.markOfFile(name);
  return [
    h(
      'div.buttons.apart',
      h('p', h('strong', name), replaced ? ' replaces the earlier one.' : ' is handed in.', mark),
      button('Play it', () => enter(`${kind} ${name}`), { icon: 'play' }),
    ),
    h(
      'ul.rules',
      [games[kind].describe({ name, ...difficulty }), ...findings].map((line) =>
        h('li', capital(line)),
      ),
    ),
  ];
}

/**
 * @param {Send} send
 * @param {Tab} tab
 */
async function load(send, tab, pages = 1) {
  const whose = tab === 'mine' ? state.me.name : '';
  const page = (await attempt(send, `submissions ${whose} page ${pages}`)).info('submissions');
  const before = (pages > 1 && listed?.submissions) || [];
  if (page) listed = { ...page, pages, submissions: [...before, ...page.submissions] };
}

/** @param {Tab} tab */
function listView(tab) {
  if (!listed) return h('p.empty', 'Loading…');
  const { submissions, host, more, pages } = listed;
  if (submissions.length === 0) return h('p.empty', 'Nothing has been handed in yet.');
  const rows = submissions.map((submission) => {
    const { name, owner, kind, date } = submission;
    const about = `${capital(games[kind].ground)} · ${games[kind].describe(submission)} · ${date}`;
    return h(
      'li',
      { key: name },
      h('span', h('b', h('bdi', name)), ' ', h('small', about)),
      button(['Play', spoken(` ${name}`)], () => enter(`${kind} ${name}`)),
      (host || owner === state.me.name) &&
        button(['Withdraw', spoken(` ${name}`)], () => withdraw(name, tab)),
    );
  });
  return [
    h('ul.submissions', rows),
    more && button('Show more', () => request((send) => load(send, tab, pages + 1))),
  ];
}

/**
 * @param {string} name
 * @param {Tab} tab
 */
function withdraw(name, tab) {
  const consequence = 'No one can start it again. Its games can still be finished and replayed.';
  confirmFirst(`Withdraw ${name}?`, consequence, 'Withdraw', () =>
    request(async (send) => {
      if (!(await attempt(send, `withdraw ${name}`)).error) openSubmit(tab);
      await loadCourses(send);
    }),
  );
}
