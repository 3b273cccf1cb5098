// Your name, your account, and how the page looks.

import { changePlayer, rename, signOut } from '../app/account.js';
import { attempt, request } from '../app/actions.js';
import { prefer, preferences } from '../app/preferences.js';
import { explain, ownRefusal } from '../app/refusals.js';
import { mayOnlyWatch, state, toast } from '../app/state.js';
import { playsHere, recall, remember } from '../net/person.js';
import { playHere } from '../net/session.js';
import { button, checkbox, field, form, hostMark, segments, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { closeDialog, confirmFirst, openDialog } from './dialog.js';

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
let botToken = '';

/** A closed club has no guests, and only its first host can register. */
function tabsOnOffer() {
  if (!mayOnlyWatch()) return TABS;
  return TABS.filter(([it]) => it === 'login' || (it === 'register' && state.isClaiming));
}

/** Who this browser is, which holds while it is cut off, or plays in another tab. */
function whoAmI() {
  const { name, account } = recall();
  const isSignedIn = state.connectAs === 'person' && state.link === 'online';
  return isSignedIn || !name ? state.me : { name, account: account ?? false };
}

export function accountButton() {
  const { name } = whoAmI();
  if (!name || state.isAskingWho || state.isSigningOut) return null;
  return h(
    'button.button.me',
    { type: 'button', onclick: () => openAccount() },
    icon('person'),
    spoken('You are '),
    h('bdi', name),
  );
}

export function askToSignOut() {
  const { secret, account } = recall();
  const leave = () => signOut({ to: 'lobby' });
  if (account || !secret) return leave();
  const consequence = [
    'This browser forgets you. Only your resume code, ',
    h('code', secret),
    ', can bring your games back.',
  ];
  confirmFirst('Sign out?', consequence, 'Sign out', leave);
}

/** @param {Tab} [first] */
export function openAccount(first = 'name') {
  tab = tabsOnOffer().some(([offered]) => offered === first) ? first : 'login';
  problem = '';
  botToken = '';
  if (!playsHere()) playHere();
  openDialog('You', () => [
    h(
      'div.buttons.apart',
      h(
        'p',
        whoAmI().account ? 'Signed in as ' : 'A guest, called ',
        h('strong', h('bdi', whoAmI().name)),
        state.homework?.host && hostMark(),
      ),
      button('Sign out', askToSignOut),
    ),
    whoAmI().account ? [accountView(), botTokenView()] : guestView(),
    h('h3', 'This browser'),
    whoAmI().account &&
      checkbox('Stay signed in after it closes', {
        checked: !recall().untilClosed,
        onchange: ({ target }) => remember({ untilClosed: !target.checked }),
      }),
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
      const refusal = await work(send, values);
      problem = refusal ? explain(refusal) : '';
      if (!refusal) closeDialog();
    });
  const tail = [h('p.problem', { role: 'alert' }, problem), h('button.button.primary', verb)];
  // With the tab in its selector, each tab gets a new form, and nothing typed passes to another.
  return form(`form.stack.${tab}`, submit, fields, tail);
}

/**
 * @param {Send} send
 * @param {string} command
 * @param {string[]} passwords
 */
async function setPassword(send, command, passwords) {
  const [chosen, again] = passwords.slice(-2);
  if (chosen !== again) return ownRefusal('bad_password', 'The two passwords differ.');
  return changePlayer(send, command, { passwords });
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

export function signInForm() {
  const { route } = state;
  /** @type {Parameters<typeof ask>[1]} */
  const signIn = (send, { name, password }) =>
    // A pupil's account is their name, with `_` for each space.
    changePlayer(send, `login ${name.trim().replace(/\s+/g, '_')}`, { passwords: [password] });
  return ask(
    'Sign in',
    signIn,
    field('Name', { ...NAME, value: route.to === 'signin' ? route.name : '' }),
    field('Password', { name: 'password', ...PASSWORD }),
  );
}

/** @type {Record<Tab, () => Content>} */
const GUEST_VIEWS = {
  name: () =>
    ask(
      'Change name',
      (send, { name }) => rename(send, name),
      field('Name', { ...NAME, autocomplete: 'off', value: whoAmI().name }),
      h('small', 'One word, of up to 20 characters.'),
      h(
        'small',
        'This browser remembers you, but may forget: Safari does after a week unused. To be sure of your games, register, or write down the resume code that is under Code.',
      ),
    ),
  login: signInForm,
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
        'A resume code brings a guest back, in any browser or terminal. ',
        recall().secret
          ? ['Yours is ', h('code', recall().secret), '.']
          : 'You get one with your name, or your first game.',
      ),
      field('Resume code', { name: 'code', autocomplete: 'off' }),
    ),
};

function guestView() {
  const tabs = tabsOnOffer();
  const choice =
    tabs.length > 1
      ? segments('Account', tabs, tab, openAccount)
      : h('p', 'Sign in to play. If you have no account, ask a host for one.');
  return [choice, GUEST_VIEWS[tab]()];
}

function accountView() {
  /** @type {Parameters<typeof ask>[1]} */
  const change = async (send, { current, chosen, again }) => {
    const error = await setPassword(send, 'password', [current, chosen, again]);
    if (!error) toast('Your password is changed.');
    return error;
  };
  return h(
    'details',
    h('summary', 'Change your password'),
    ask(
      'Change password',
      change,
      field('Current password', { name: 'current', ...PASSWORD }),
      newPasswordFields(),
    ),
  );
}

function botTokenView() {
  const make = () =>
    request(async (send) => {
      botToken = (await attempt(send, 'token bot')).info('token')?.token ?? '';
    });
  return h(
    'details',
    h('summary', 'A token for your bot'),
    h('p', 'With it in QUESTLINE_TOKEN, a starter bot plays as you. Keep it secret.'),
    botToken ? h('p', { role: 'status' }, h('code', botToken)) : button('Make a token', make),
  );
}
