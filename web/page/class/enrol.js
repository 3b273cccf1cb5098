// Loading a class list: the server reads it, the teacher checks each row, and then it is enrolled.

import { oneAtATime } from '../app/actions.js';
import { explain } from '../app/refusals.js';
import { classLink } from '../app/routes.js';
import { redraw, state, update } from '../app/state.js';
import { keepWork, recallWork } from '../net/person.js';
import { maxListBytes } from '../rules.js';
import { AS_TYPED, button, checkbox, dataTable, field, form, labelled } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';
import { progressView, showSlips } from './slips.js';

/** Makes a line of base64 that is well within the server's limit. */
const BYTES_IN_A_LINE = 750;
const HEADER_ROWS_OFFERED = 10;

const ACTIONS = {
  create: 'New account',
  join: 'Has this account',
  keep: 'In the class already',
  skip: 'Passed over',
};

/**
 * @typedef {object} Draft
 * @property {string} name The class's.
 * @property {string} text Names that were typed or pasted, which are used if there is no file.
 * @property {{name: string, bytes: Uint8Array}} [file]
 * @property {number[]} [columns]
 * @property {number} [header]
 * @property {boolean} [existing]
 * @property {Wire.ClassList} [shown]
 * @property {string} [problem]
 */

/** @type {Draft} */
let draft = { name: '', text: '', ...recallWork('class list') };
/** The class that the address named when the draft was begun. */
let begunFor = '';

/**
 * @param {string} name
 * @param {Wire.ClassRow[]} classes
 * @returns {Answer}
 */
export function visitEnrol(name, classes) {
  if (name !== begunFor) {
    // Names that were typed for this class outlast a reload, but never pass to another class.
    const isRestored = begunFor === '' && name === draft.name;
    draft = { name, text: isRestored ? draft.text : '' };
  }
  begunFor = name;
  const isNew = !classes.some((it) => it.name === name);
  return { is: 'enrol', layout: () => enrolLayout(isNew, classes.length > 0) };
}

/**
 * @param {boolean} isNew
 * @param {boolean} hasClasses
 * @returns {Layout}
 */
function enrolLayout(isNew, hasClasses) {
  const { name, text, shown, problem } = draft;
  const title = isNew ? 'A new class' : `Add pupils to ${name}`;
  const about = isNew
    ? 'Nothing is made until you have seen each row.'
    : 'Load the whole list again, or just the newcomers. No one else is changed.';
  const names = h('textarea', {
    ...AS_TYPED,
    rows: 4,
    value: text,
    oninput: ({ target }) => edit({ text: target.value, file: undefined }),
  });
  return {
    title,
    main: h(
      'div.sheet.enrol',
      h(
        'div.buttons.apart',
        h('h1', { tabindex: -1 }, title, ' ', h('small', about)),
        hasClasses && h('a.button', { href: classLink(isNew ? '' : name) }, 'Cancel'),
      ),
      form(
        'form.stack',
        check,
        isNew &&
          field('Name of the class', {
            value: name,
            maxlength: 40,
            oninput: ({ target }) => edit({ name: target.value }),
          }),
        field('Its list, as CSV or .xlsx', {
          type: 'file',
          required: false,
          onchange: pick,
          onclick: forgetPick,
        }),
        labelled('Or type or paste the names, one to a line', names),
        h('div.buttons', h('button.button', { class: { primary: !shown } }, 'Show the accounts')),
      ),
      (shown || problem) &&
        h(
          'div.stack.shown-list',
          { mounted: (element) => element.scrollIntoView() },
          h('p.problem', { role: 'alert' }, problem),
          shown && shownView(shown),
        ),
    ),
  };
}

/**
 * What was shown is of the list as it was, so it goes.
 * @param {Partial<Draft>} changes
 */
function edit(changes) {
  const { name, text, file } = { ...draft, ...changes };
  draft = { name, text, file };
  keepWork('class list', { name, text });
  redraw();
}

/** @type {Props['onchange']} */
const pick = async ({ target }) => {
  const picked = target.files?.[0];
  if (!picked) return;
  // One byte too many is enough for the server to say that it is too large.
  const bytes = await picked
    .slice(0, maxListBytes + 1)
    .arrayBuffer()
    .catch(() => null);
  edit({ text: '', file: bytes ? { name: picked.name, bytes: new Uint8Array(bytes) } : undefined });
  if (!bytes) draft.problem = `${picked.name} could not be read. Pick it again.`;
  else if (draft.name.trim()) await check();
};

/**
 * A browser reports no change when the same file is picked again, even once it is mended.
 * @param {Event} event
 */
function forgetPick({ target }) {
  if (target instanceof HTMLInputElement) target.value = '';
}

function check() {
  return oneAtATime(upload);
}

/**
 * It sends the whole list each time, so that a new connection needs nothing from the old one.
 * @param {Send} send
 */
async function upload(send) {
  const sent = draft;
  const { name, text, file, columns, header, existing } = sent;
  const bytes = file?.bytes ?? new TextEncoder().encode(text.trim()).slice(0, maxListBytes + 1);
  if (bytes.length === 0) {
    sent.problem = file ? `${file.name} is empty.` : 'Pick a file, or type some names.';
    return;
  }
  if (!(await send(`classlist ${name} base64`)).info('file')?.refusal) {
    await Promise.all(inBase64(bytes).map((line) => send(line)));
  }
  let reply = await send('.');
  const choices = [
    columns?.length && `columns ${columns.join(' ')}`,
    header !== undefined && `header ${header}`,
    existing && 'existing',
  ].filter(Boolean);
  if (choices.length > 0 && reply.info('classlist')) {
    reply = await send(`enrol ${choices.join(' ')}`);
  }
  sent.shown = reply.info('classlist');
  sent.problem = reply.error && explain(reply.error);
}

/** @param {Uint8Array} bytes */
function inBase64(bytes) {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_IN_A_LINE) }, (_, line) =>
    btoa(
      String.fromCharCode(...bytes.subarray(line * BYTES_IN_A_LINE, (line + 1) * BYTES_IN_A_LINE)),
    ),
  );
}

/** @param {Partial<Draft>} choices */
function choose(choices) {
  Object.assign(draft, choices);
  check();
}

/** @param {Wire.ClassList} shown */
function shownView(shown) {
  const { rows, encoding, name_columns: nameColumns } = shown;
  const isRead = nameColumns.length > 0;
  const [created, joining] = ['create', 'join'].map(
    (it) => rows.filter(({ action }) => action === it).length,
  );
  const verb = created > 0 ? `Make ${count(created, 'account')}` : `Add ${count(joining, 'pupil')}`;
  const cells = (/** @type {Wire.ListRow} */ { line, label, account, action, remark }) => ({
    key: line,
    cells: [
      line,
      h('bdi', label),
      isRead && [
        account && h('b', h('bdi', account)),
        h('small', [ACTIONS[action], remark].filter(Boolean).join(': ')),
      ],
    ],
  });
  return [
    isRead &&
      !shown.new_class &&
      begunFor !== shown.class &&
      h(
        'p.remark',
        `There is a class called ${shown.class} already, and these pupils will join it.`,
      ),
    choicesView(shown),
    encoding &&
      h(
        'p.remark',
        `The file was read as ${encoding}. If the names look wrong, save it as CSV UTF-8 or .xlsx.`,
      ),
    dataTable('The list', ['Row', 'In the list', 'Account'], rows.map(cells)),
    isRead &&
      h(
        'div.buttons.sticks',
        created + joining > 0
          ? button(verb, enrol, { primary: true, disabled: state.moving })
          : h('p', 'Everyone in this list is in the class already.'),
        progressView(),
      ),
  ];
}

/** @param {Wire.ClassList} shown */
function choicesView(shown) {
  const columns = draft.columns ?? shown.name_columns;
  const header = draft.header ?? shown.header ?? (shown.name_columns.length > 0 ? 0 : '');
  /** @type {(label: string, value: number | string, options: Tag[], take: (value: number) => void) => Tag} */
  const select = (label, value, options, take) =>
    labelled(
      label,
      h(
        'select',
        {
          value: String(value),
          disabled: state.moving,
          onchange: ({ target }) => take(Number(target.value)),
        },
        options,
      ),
    );
  /** @type {(label: string, part: number) => Tag} */
  const partOfName = (label, part) =>
    select(
      label,
      columns[part] ?? 0,
      [
        h('option', { value: 0 }, 'No column'),
        ...shown.columns.map((text, n) => h('option', { value: n + 1 }, `${n + 1}: ${text}`)),
      ],
      (column) =>
        choose({
          columns: (part === 0 ? [column, columns[1]] : [columns[0], column]).filter(Boolean),
        }),
    );
  const topRows = shown.rows
    .slice(0, HEADER_ROWS_OFFERED)
    .map(({ line, label }) => h('option', { value: line }, `Row ${line}: ${label}`));
  return [
    h(
      'div.picks',
      partOfName('Name, or first name', 0),
      partOfName('Last name', 1),
      select(
        'Headings',
        header,
        [h('option', { value: 0 }, 'There are none'), ...topRows],
        (line) => choose({ header: line }),
      ),
    ),
    checkbox('Pupils keep any account that already has their name', {
      checked: draft.existing ?? false,
      disabled: state.moving,
      onchange: ({ target }) => choose({ existing: target.checked }),
    }),
  ];
}

function enrol() {
  return oneAtATime(async (send) => {
    const seen = JSON.stringify(draft.shown?.rows);
    update({ progress: null });
    // The line may have dropped since the list was shown, or the class may have changed.
    await upload(send);
    if (JSON.stringify(draft.shown?.rows) !== seen) {
      draft.problem ??= 'Something has changed since the list was shown. Check it again.';
      return;
    }
    const reply = await send('enrol');
    const slips = reply.info('slips');
    update({ progress: null });
    if (!slips) {
      draft.problem = reply.error && explain(reply.error);
      return;
    }
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (draft.shown?.new_class) await send(`timezone ${zone} class ${slips.class}`);
    begunFor = '';
    edit({ name: '', text: '', file: undefined });
    showSlips(slips);
  });
}
