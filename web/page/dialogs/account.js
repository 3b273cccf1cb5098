// Your name, your account, and how the page looks.

import { changePlayer, rename } from '../app/account.js';
import { request } from '../app/actions.js';
import { prefer, preferences } from '../app/preferences.js';
import { mayOnlyWatch, state, toast } from '../app/state.js';
import { heldSecret } from '../net/identity.js';
import { button, checkbox, field, form, segments } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { closeDialog, openDialog } from './dialog.js';

/** @typedef {'name' | 'login' | 'register' | 'code'} Tab */

/** @type {[Tab, string][]} */
const TABS = [
  ['name', 'Guest'],
  ['login', 'Sign in'],
  ['register', 'Register'],
  ['code', 'Code'],
];

/** @type {[typeof preferences.theme, string][]} */
const THEMES = [
  ['auto', 'System'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const NEW_PASSWORD = { type: 'password', autocomplete: 'new-password', minlength: 8 };
const PASSWORD = { type: 'password', autocomplete: 'current-password' };
const NAME = { name: 'name', autocomplete: 'username' };

/** @type {Tab} */
let tab = 'name';
let problem = '';

/** @param {Tab} [first] */
export function openAccount(first = 'name') {
  [tab, problem] = [mayOnlyWatch() ? 'login' : first, ''];
  openDialog('You', () => [
    state.me.account ? accountView() : guestView(),
    h('h3', 'This browser'),
    segments('Theme', THEMES, preferences.theme, (theme) => prefer({ theme })),
    checkbox('Letters and digits are shortcuts', {
      checked: preferences.shortcuts,
      onchange: ({ target }) => prefer({ shortcuts: target.checked }),
    }),
  ]);
}

/**
 * A form that closes the dialog if the server agrees, and otherwise says why not.
 * @param {string} verb
 * @param {(send: Send, values: Record<string, string>) => Promise<Refusal | undefined>} work
 * @param {Content[]} fields
 */
function ask(verb, work, ...fields) {
  /** @param {Record<string, string>} values */
  const submit = (values) =>
    request(async (send) => {
      problem = (await work(send, values))?.text ?? '';
      if (!problem) closeDialog();
    });
  const tail = [h('p.problem', { role: 'alert' }, problem), h('button.button.primary', verb)];
  return form(`form.stack.${tab}`, submit, fields, tail);
}

/**
 * @param {Send} send
 * @param {string} command
 * @param {string[]} passwords
 */
async function setPassword(send, command, passwords) {
  const [chosen, again] = passwords.slice(-2);
  const cause = 'The two passwords differ.';
  /** @type {Refusal} */
  const differ = { type: 'error', code: 'bad_password', text: cause, cause };
  return chosen === again ? changePlayer(send, command, { passwords }) : differ;
}

function newPasswordFields() {
  const isPlain = location.protocol === 'http:';
  return [
    field('New password', { name: 'chosen', ...NEW_PASSWORD }),
    field('The same again', { name: 'again', ...NEW_PASSWORD }),
    isPlain &&
      h('small', 'This connection is not encrypted, so choose one that you use nowhere else.'),
  ];
}

/** @type {Record<Tab, () => Content>} */
const GUEST_VIEWS = {
  name: () =>
    ask(
      'Change name',
      (send, { name }) => rename(send, name),
      field('Name', { ...NAME, autocomplete: 'nickname', value: state.me.name, autofocus: '' }),
      h('small', 'One word, of up to 20 characters. This browser remembers your games.'),
    ),
  login: () =>
    ask(
      'Sign in',
      (send, { name, password }) => changePlayer(send, `login ${name}`, { passwords: [password] }),
      field('Name', NAME),
      field('Password', { name: 'password', ...PASSWORD }),
    ),
  register: () =>
    ask(
      'Register',
      (send, { name, chosen, again }) => setPassword(send, `register ${name}`, [chosen, again]),
      h('p', 'An account keeps your name and games on any device.'),
      field('Name', NAME),
      newPasswordFields(),
    ),
  code: () =>
    ask(
      'Continue here',
      (send, { code }) => changePlayer(send, `token ${code}`, { code }),
      h(
        'p',
        'A resume code moves a guest between a terminal and a browser. ',
        heldSecret()
          ? ['Yours is ', h('code', heldSecret()), '.']
          : 'You get one with your name, or your first game.',
      ),
      field('Resume code', { name: 'code', autocomplete: 'off' }),
    ),
};

function guestView() {
  const choice = mayOnlyWatch()
    ? h('p', 'Sign in to play. If you have no account, ask a host for one.')
    : segments('Account', TABS, tab, openAccount);
  return [choice, GUEST_VIEWS[tab]()];
}

function accountView() {
  const signOut = () => {
    closeDialog();
    request((send) => changePlayer(send, 'logout'));
  };
  /** @type {Parameters<typeof ask>[1]} */
  const change = async (send, { current, chosen, again }) => {
    const error = await setPassword(send, 'password', [current, chosen, again]);
    if (!error) toast('Your password is changed.');
    return error;
  };
  return [
    h(
      'div.buttons.apart',
      h('p', 'Signed in as ', h('strong', state.me.name)),
      button('Sign out', signOut),
    ),
    h(
      'details',
      h('summary', 'Change your password'),
      ask(
        'Change password',
        change,
        field('Current password', { name: 'current', ...PASSWORD }),
        newPasswordFields(),
      ),
    ),
  ];
}
