// Who this browser is: a name, and a secret that is an account's token or a guest's resume code.
//
// Using a secret ends its older connection, so only one tab may. Any other tab keeps a player of
// its own in session storage, and leaves the browser's alone.

import { root } from '../app/routes.js';
import { read, write } from '../app/storage.js';

/** @typedef {{name?: string, secret?: string, usedBy?: number}} Identity */

/** A tab that crashed or is frozen never answers. */
const ANSWER_MS = 1000;

const thisTab = Math.random();
const tabs = new BroadcastChannel(`questline ${root.pathname}`);

/** @type {import('../app/storage.js').Scope} */
let scope = read('tab', 'player') ? 'tab' : 'browser';
/** @type {string | undefined} */
let held;
/** Whether the server has passed this tab's player to another connection. */
let isReleased = false;

tabs.addEventListener('message', ({ data }) => {
  if (held && data.whoHas === held && !isReleased) tabs.postMessage({ has: held });
});

// Taking the mark off spares a reload from waiting for an answer that will not come.
addEventListener('pagehide', () => {
  const { usedBy, ...rest } = recall();
  if (usedBy === thisTab) write(scope, 'player', rest);
});

/** @returns {Identity} */
export const recall = () => read(scope, 'player') ?? {};

/** The secret that this tab has signed in with, or was given. */
export const heldSecret = () => held;

/** @param {Identity} changes */
export function remember(changes) {
  const stored = recall().secret;
  // Another tab has become someone since this one opened.
  if (stored && stored !== held && stored !== changes.secret) scope = 'tab';
  held = changes.secret ?? held;
  isReleased = false;
  write(scope, 'player', { ...recall(), ...changes, usedBy: held ? thisTab : undefined });
}

export function forget() {
  held = undefined;
  write(scope, 'player', null);
}

export function release() {
  isReleased = true;
}

export function keepToThisTab() {
  scope = 'tab';
  forget();
}

export function rejoinBrowser() {
  keepToThisTab();
  scope = 'browser';
}

/** @returns {Promise<boolean>} */
export async function isInUseElsewhere() {
  const { secret, usedBy } = recall();
  if (!secret || !usedBy || usedBy === thisTab) return false;
  const asking = new AbortController();
  const answer = new Promise((resolve) => {
    const { signal } = asking;
    tabs.addEventListener('message', ({ data }) => data.has === secret && resolve(true), {
      signal,
    });
    setTimeout(resolve, ANSWER_MS, false);
    tabs.postMessage({ whoHas: secret });
  });
  return answer.finally(() => asking.abort());
}
