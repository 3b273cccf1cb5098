// Loading the page again once its person is gone, which leaves nothing of them in its memory.

import { checkServer } from '../net/server-check.js';
import { addressOf } from './routes.js';
import { update } from './state.js';

const RETRY_MS = 2000;

/** @param {number} ms */
export const wait = (ms) => new Promise((done) => setTimeout(done, ms));

/**
 * The screen is cleared at once.
 * @param {Route} route
 * @param {HistoryEntry} entry
 * @param {Promise<unknown>} [pending] To wait for first.
 */
export async function startAfresh(route, entry, pending) {
  update({ isSigningOut: true, dialog: null, toast: null, heard: null, call: null });
  await pending;
  // A reload while the server is away would leave only the browser's own error page.
  while ((await checkServer()).trouble) await wait(RETRY_MS);
  history.replaceState(entry, '', addressOf(route));
  location.reload();
}
