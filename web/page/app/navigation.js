// Takes the connection to the address. A link, Back, Forward, a reload, a new connection and a new
// tab all come this one way, and none of them gives anything up.

import * as person from '../net/person.js';
import { playHere, reconsider, task, whileVisiting } from '../net/session.js';
import { pushRoute, replaceRoute } from './address.js';
import { tryClaim } from './claim.js';
import { loadHomework } from './classes.js';
import { screenOf } from './screen.js';
import { turnToAnyStart } from './starts.js';
import { state } from './state.js';
import { visit } from './visits.js';

/** @param {Route} route */
export function go(route) {
  pushRoute(route);
  useThisTab();
}

/**
 * On a shared computer, whoever opens a link to join or to sign in is often not the last one to have
 * sat there. The answer is kept with the entry in the browser's history.
 */
export function decideWhetherToAskWho() {
  const isForAnyone = ['join', 'signin'].includes(state.route.to);
  const isOwn = history.state?.isOwn || !isForAnyone || person.recall().name === undefined;
  history.replaceState({ isOwn }, '');
  state.isAskingWho = !isOwn;
}

/** For an address that someone has just chosen in this tab. */
export function useThisTab() {
  decideWhetherToAskWho();
  if (state.isAskingWho || person.playsHere()) reconsider();
  else playHere();
  revisit();
}

export function revisit() {
  whileVisiting(task(visitAddress));
}

/**
 * Runs on each new connection.
 * @param {Send} send
 */
export async function comeBack(send) {
  // All of this may have changed meanwhile, and the server will say it again.
  Object.assign(state, { races: new Map(), latecomers: [], answer: null });
  await Promise.all([send('pace on'), findPublicRoot(send), tryClaim(send), loadHomework(send)]);
  await turnToAnyStart(send);
  await visitAddress(send);
}

/**
 * @param {Send} send
 * @returns {Promise<void>}
 */
async function visitAddress(send) {
  const { route } = state;
  const outcome = await visit(send, route);
  // A later visit is on its way.
  if (state.route !== route) return;
  if (outcome && 'to' in outcome) {
    replaceRoute(outcome);
    return visitAddress(send);
  }
  state.answer = outcome ?? null;
  // Without something to show, the page would ask again at once, and for ever.
  if (!screenOf(state)) {
    state.answer = { is: 'absent', code: 'unshown', cause: 'The page will try again.' };
  }
}

/**
 * The server knows where others reach the page. On this site the page knows better, since a proxy
 * may have taken off a sub-path.
 * @param {Send} send
 */
async function findPublicRoot(send) {
  const page = (await send('link')).info('link')?.page;
  state.publicRoot = page && new URL(page).origin !== location.origin ? page : null;
}
