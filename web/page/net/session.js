// Keeps the page connected as whom it should be, and gives out turns at the connection.

import { startAfresh } from '../app/afresh.js';
import { root } from '../app/routes.js';
import { redraw, state, update } from '../app/state.js';
import { Connection, Dropped } from './connection.js';
import * as person from './person.js';
import { checkServer, whyNoSocket } from './server-check.js';
import { signIn } from './sign-in.js';

const FIRST_RETRY_MS = 300;
const MAX_RETRY_MS = 5000;
const PROBE_MS = 5000;

/**
 * After these, what the browser remembers signs no one in.
 * @type {Partial<Record<Wire.GoodbyeReason, string>>}
 */
const SIGN_OUT_NOTES = {
  deleted: 'A host has deleted you and your games, so you are a new guest.',
  password_changed: 'Your password has been changed, so you are signed out.',
};

/**
 * @typedef {object} Listener
 * @property {(messages: Message[]) => void} onMessages
 * @property {(send: Send) => Promise<void>} onReady Runs on each connection, once signed in.
 * @property {() => void} onIdle Runs when something has happened and no task is left.
 */

/** @type {Listener} */
let listener;
/** @type {Connection | null} */
let connection = null;
let queue = Promise.resolve();
let tasks = 0;
/** Counts the times that connecting was begun or called off, so that a superseded try stops. */
let tries = 0;
let failures = 0;
/** Sockets in a row that did not open, though the server had just answered. */
let refusedSockets = 0;
let retry = 0;

/** @param {Listener} given */
export function startSession(given) {
  listener = given;
  reconsider();
  person.onChange(reconsider);
  addEventListener('online', wake);
  addEventListener('focus', wake);
  addEventListener('offline', probe);
  document.addEventListener('visibilitychange', () => {
    // Whoever turns to a tab means to use it.
    if (!document.hidden && !person.playsHere() && !state.isAskingWho) playHere();
    else wake();
  });
}

export const isIdle = () => state.link === 'online' && tasks === 0;

/**
 * Runs `work` with the connection to itself, so that a poll can never land in the middle of a
 * dialog and be taken for a password. Work is abandoned if its connection drops.
 * @param {(send: Send) => Promise<unknown>} work
 * @returns {Promise<void>}
 */
export function task(work) {
  if (!connection) return Promise.resolve();
  const { send, greeting } = connection;
  tasks += 1;
  queue = queue.then(async () => {
    try {
      await greeting;
      await work(send);
    } catch (error) {
      if (!(error instanceof Dropped)) reportError(error);
    }
    tasks -= 1;
    changed();
  });
  return queue;
}

/**
 * Keeps the screen and the address as they are until a task is done, since the places that it
 * passes through would only mislead.
 * @param {Promise<void>} work
 */
export async function whileVisiting(work) {
  state.visits += 1;
  await work;
  state.visits -= 1;
  changed();
}

/** Brings this browser's person to this tab, from any other tab or device. */
export function playHere() {
  if (state.isSigningOut) return;
  if (person.hasChanged()) return reconsider();
  if (!isBigScreen()) person.takeOver();
  reconsider();
  if (state.link === 'halted') connect();
}

/** Connects afresh if the address, or another tab, has changed whom this tab should be. */
export function reconsider() {
  if (state.isSigningOut) return;
  if (person.hasChanged() && !isBigScreen()) {
    disconnect();
    person.forgetWork();
    startAfresh({ to: 'lobby' }, { leavesPlayToOtherTab: true });
    return;
  }
  const connectAs = whomToBe();
  if (connectAs === state.connectAs) return redraw();
  disconnect();
  update({ connectAs, link: 'connecting', goodbye: null, trouble: null });
  if (connectAs) connect();
}

/** Ends the connection, and makes no other. */
export function disconnect() {
  tries += 1;
  clearTimeout(retry);
  retry = 0;
  const old = connection;
  connection = null;
  old?.close();
}

/** Finds out whether a quiet connection is still alive. */
export function probe() {
  if (!isIdle()) return;
  task((send) => {
    const reply = send('name');
    connection?.expectWithin(PROBE_MS);
    return reply;
  });
}

const isBigScreen = () => state.route.to === 'screen';

/** @returns {State['connectAs']} */
function whomToBe() {
  if (state.isAskingWho) return null;
  if (isBigScreen()) return 'onlooker';
  if (person.playsHere()) return 'person';
  // A window beside the one that plays can still show a game.
  const hasAGame = state.route.to === 'watch' || state.route.to === 'follow';
  return hasAGame && !document.hidden ? 'onlooker' : null;
}

export function socketAddress() {
  const url = new URL('ws', root);
  url.protocol = url.protocol.replace('http', 'ws');
  return url;
}

async function connect() {
  disconnect();
  const thisTry = tries;
  if (state.link === 'halted') update({ link: 'connecting', goodbye: null });
  const { trouble, isUpgraded } = await checkServer();
  const blocked = !trouble && refusedSockets >= 2 ? await whyNoSocket() : null;
  if (thisTry !== tries) return;
  if (isUpgraded) {
    history.replaceState({ ...history.state, leavesPlayToOtherTab: !person.playsHere() }, '');
    return location.reload();
  }
  if (trouble) {
    refusedSockets = 0;
    return retryLater(trouble);
  }
  if (blocked) update({ trouble: blocked });
  openSocket();
}

function openSocket() {
  refusedSockets += 1;
  const opened = new Connection(socketAddress(), {
    onMessages(messages) {
      refusedSockets = 0;
      listener.onMessages(messages);
      changed();
    },
    onClose: () => connection === opened && onClose(),
  });
  connection = opened;
  const arrival = task(async (send) => {
    const refusal = state.connectAs === 'person' ? await signIn(send) : undefined;
    if (refusal) {
      // Any refusal but a ban may pass, and is no reason to lose the secret.
      if (refusal.code === 'banned') state.goodbye = { reason: 'banned', text: refusal.cause };
      state.trouble = refusal.cause;
      return opened.close();
    }
    await listener.onReady(send);
    failures = 0;
    update({ link: 'online', trouble: null });
  });
  whileVisiting(arrival);
}

function changed() {
  if (isIdle() && state.visits === 0) listener.onIdle();
  redraw();
}

function onClose() {
  // The word from another tab that it has taken over may come after the server's.
  if (whomToBe() !== state.connectAs) return reconsider();
  const reason = state.goodbye?.reason ?? 'stopping';
  if (state.connectAs === 'person' && SIGN_OUT_NOTES[reason]) {
    person.forget();
    return startAfresh({ to: 'lobby' }, { note: SIGN_OUT_NOTES[reason] });
  }
  // A full server soon has room, when a class's dead connections are noticed.
  if (state.goodbye?.reason === 'refused') return retryLater(state.goodbye.text);
  // Coming back unasked would fight another device, or a host.
  if (reason !== 'stopping') return update({ link: 'halted' });
  retryLater(state.goodbye ? 'The server is restarting.' : state.trouble);
}

/** @param {string | null} trouble */
function retryLater(trouble) {
  update({ link: 'dropped', goodbye: null, trouble });
  // The jitter keeps a whole class from arriving in the same instant.
  const delay = Math.min(FIRST_RETRY_MS * 1.6 ** failures++, MAX_RETRY_MS);
  retry = setTimeout(connect, delay * (0.5 + Math.random() / 2));
}

/** After a sleep or a change of network, there is no point in waiting for a timer. */
function wake() {
  if (document.hidden) return;
  if (retry || (state.link === 'halted' && state.goodbye?.reason === 'idle')) connect();
  else probe();
}
