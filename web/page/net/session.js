// Keeps the page connected and signed in, and gives out turns at the connection.

import { root } from '../app/routes.js';
import { redraw, state, update } from '../app/state.js';
import { Connection, Dropped } from './connection.js';
import { signIn } from './sign-in.js';

const FIRST_RETRY_MS = 300;
const MAX_RETRY_MS = 5000;
const PROBE_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {(send: Send) => Promise<void>} onReady Runs on each connection, once signed in.
 * @property {() => void} onIdle Runs when something has happened and no task is left.
 */

/** @type {Listener} */
let listener;
/** @type {Connection} */
let connection;
let queue = Promise.resolve();
let tasks = 0;
let failures = 0;
let retry = 0;

/** @param {Listener} given */
export function startSession(given) {
  listener = given;
  connect(false);
  addEventListener('online', wake);
  addEventListener('focus', wake);
  addEventListener('offline', probe);
  document.addEventListener('visibilitychange', wake);
}

export const isIdle = () => state.link === 'online' && tasks === 0;

/**
 * Runs `work` with the connection to itself, so that a poll can never land in the middle of a
 * dialog and be taken for a password. Work is abandoned if its connection drops.
 * @param {(send: Send) => Promise<unknown>} work
 * @returns {Promise<void>}
 */
export function task(work) {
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

/** Connects afresh, taking this browser's player from any other tab that has it. */
export function playHere() {
  state.goodbye = null;
  connection.close();
  connect(true);
}

/** Finds out whether a quiet connection is still alive. */
export function probe() {
  if (!isIdle()) return;
  task((send) => {
    const reply = send('name');
    connection.expectWithin(PROBE_MS);
    return reply;
  });
}

/** @param {boolean} insist */
function connect(insist) {
  clearTimeout(retry);
  retry = 0;
  if (state.link === 'halted') update({ link: 'dropped', goodbye: null });
  const url = new URL('ws', root);
  url.protocol = url.protocol.replace('http', 'ws');
  const opened = new Connection(url, { onMessages, onClose });
  connection = opened;
  task(async (send) => {
    if (!(await signIn(send, insist))) return opened.close();
    await listener.onReady(send);
    failures = 0;
    state.link = 'online';
  });
}

/** @param {Message[]} messages */
function onMessages(messages) {
  messages.forEach(listener.onMessage);
  changed();
}

function changed() {
  if (isIdle()) listener.onIdle();
  redraw();
}

function onClose() {
  // Coming back unasked would fight another tab, or a host.
  if (state.goodbye && state.goodbye.reason !== 'stopping') return update({ link: 'halted' });
  update({ link: 'dropped', goodbye: null });
  // The jitter keeps a whole class from arriving in the same instant.
  const delay = Math.min(FIRST_RETRY_MS * 1.6 ** failures++, MAX_RETRY_MS);
  retry = setTimeout(() => connect(false), delay * (0.5 + Math.random() / 2));
}

/** After a sleep or a change of network, there is no point in waiting for a timer. */
function wake() {
  if (document.hidden) return;
  if (retry || (state.link === 'halted' && state.goodbye?.reason === 'idle')) connect(false);
  else probe();
}
