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

// A cookie with no date is the one thing that tabs share and that goes when the browser closes.
// Ports share their cookies, so each has a name of its own.
const COOKIE = `questline${location.port}=`;

export function readUntilClosed() {
  const own = document.cookie.split('; ').find((cookie) => cookie.startsWith(COOKIE));
  return own?.slice(COOKIE.length) || /** @type {string | undefined} */ (fallback.get(COOKIE));
}

/** @param {string} text */
export function writeUntilClosed(text) {
  const life = text ? '' : '; max-age=0';
  document.cookie = `${COOKIE}${text}; path=${root.pathname}; samesite=strict${life}`;
  if (!document.cookie.includes(COOKIE)) fallback.set(COOKIE, text);
}

/**
 * @param {string} key In the browser's scope.
 * @param {() => void} listener Runs when another tab has changed it.
 */
export function watch(key, listener) {
  // No key means that everything was cleared.
  addEventListener('storage', (change) => [null, fullKey(key)].includes(change.key) && listener());
}
