// What is kept between visits. Where the browser forbids storage, it lasts as long as the page.

import { root } from './routes.js';

/** @typedef {'browser' | 'tab'} Scope */

/** @type {Map<string, unknown>} */
const fallback = new Map();

/** @param {Scope} scope */
const storage = (scope) => (scope === 'tab' ? sessionStorage : localStorage);

/**
 * Two servers may share an origin, under different paths.
 * @param {string} key
 */
const fullKey = (key) => `questline${root.pathname}${key}`;

/**
 * @param {Scope} scope
 * @param {string} key
 * @returns {any}
 */
export function read(scope, key) {
  if (fallback.has(scope + key)) return fallback.get(scope + key);
  try {
    return JSON.parse(storage(scope).getItem(fullKey(key)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {Scope} scope
 * @param {string} key
 * @param {unknown} value Null removes it.
 */
export function write(scope, key, value) {
  try {
    if (value === null) storage(scope).removeItem(fullKey(key));
    else storage(scope).setItem(fullKey(key), JSON.stringify(value));
  } catch {
    fallback.set(scope + key, value);
  }
}

/**
 * @param {string} key In the browser's scope.
 * @param {() => void} listener Runs when another tab has changed it.
 */
export function watch(key, listener) {
  // No key means that everything was cleared.
  addEventListener('storage', (change) => [null, fullKey(key)].includes(change.key) && listener());
}
