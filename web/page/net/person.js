// Who uses this browser. One record in local storage says so, and every tab goes by it.
//
// The server gives a player one connection, so the record also names the one tab that plays.

import { read, readUntilClosed, watch, write, writeUntilClosed } from '../app/storage.js';

/**
 * @typedef {object} Person
 * @property {number} [id] Stays the same through a rename or a sign-in, and ends with signing out.
 * @property {number} [tab]
 * @property {string} [name]
 * @property {string} [secret] An account's token, or a guest's resume code.
 * @property {boolean} [account]
 * @property {boolean} [untilClosed] They are forgotten when the browser closes.
 * @property {number[]} [entered] The latest games with others that they have been taken to.
 */

const ENTERED_KEPT = 50;

const thisTab = Math.random();

/** @returns {Person} */
export function recall() {
  const person = read('browser', 'player') ?? {};
  if (!person.untilClosed) return person;
  const rest = readUntilClosed();
  return rest ? { ...person, secret: person.secret + rest } : {};
}

/**
 * Half of a secret that must not outlast the browser goes in a cookie. The half that stays behind
 * signs no one in, and nor does the half that the browser sends with each request.
 * @param {Person} person
 */
function store(person) {
  const { secret = '', untilClosed } = person;
  const half = secret.length >> 1;
  writeUntilClosed(untilClosed ? secret.slice(half) : '');
  write('browser', 'player', untilClosed ? { ...person, secret: secret.slice(0, half) } : person);
}

/** The person whose games, talk and drafts this tab has in memory. */
let knownId = recall().id;

export const playsHere = () => recall().tab === thisTab;

/** Whether the person that this tab knew has signed out in another. */
export const hasChanged = () => knownId !== undefined && recall().id !== knownId;

/** Makes this the tab that plays. The one that did learns of it by `onChange`. */
export function takeOver() {
  const person = { id: Math.random(), ...recall(), tab: thisTab };
  knownId = person.id;
  store(person);
}

/** @param {Person} changes */
export function remember(changes) {
  if (playsHere()) store({ ...recall(), ...changes });
}

/** @param {number} game */
export const hasEntered = (game) => recall().entered?.includes(game) ?? false;

/** @param {number} game */
export function noteEntered(game) {
  const { entered = [] } = recall();
  if (!entered.includes(game)) remember({ entered: [...entered, game].slice(-ENTERED_KEPT) });
}

/** @param {() => void} listener Runs when another tab has changed the record. */
export const onChange = (listener) => watch('player', listener);

export function forget() {
  write('browser', 'player', null);
  writeUntilClosed('');
  forgetWork();
}

export const forgetWork = () => write('tab', 'work', null);

/**
 * What this person had in hand in this tab, such as a half-written line.
 * @param {string} key
 */
export function recallWork(key) {
  const work = read('tab', 'work');
  return work && work.of === recall().id ? work[key] : undefined;
}

/**
 * Keeps something through a reload, for as long as the person stays the same.
 * @param {string} key
 * @param {unknown} value
 */
export function keepWork(key, value) {
  if (!playsHere()) return;
  const work = read('tab', 'work');
  write('tab', 'work', { ...(work?.of === knownId ? work : {}), of: knownId, [key]: value });
}
