// The one state that the whole page is drawn from.

const TALK_KEPT = 200;
const TOAST_MS = 6000;
const MOMENT_MS = 3200;

const listing = () => ({ rows: [], pages: 1, more: false });

/** @type {State} */
export const state = {
  link: 'connecting',
  goodbye: null,
  publicRoot: null,
  server: { name: document.title, motd: '', guests: true },
  me: { name: '', account: false },
  elsewhere: null,
  prompt: 'lobby',
  moving: false,
  following: null,
  screen: { is: 'loading' },
  lobby: {
    courses: { quest: listing(), zero: listing() },
    games: listing(),
    who: null,
    daily: null,
    takesFiles: false,
    unfinished: [],
  },
  races: new Map(),
  talk: [],
  toast: null,
  moment: null,
  dialog: null,
};

let draw = () => {};
let isDue = false;
let lastKey = 0;

/** @param {() => void} given */
export function drawWith(given) {
  draw = given;
  redraw();
}

/** Draws once, however many changes ask for it. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** Not signed in, on a server that takes no guests. */
export const mayOnlyWatch = () => !state.server.guests && !state.me.account;

export const tableInView = () => (state.screen.is === 'table' ? state.screen.table : null);

/** @param {TalkEntry} entry */
export function addTalk(entry) {
  update({ talk: [...state.talk.slice(1 - TALK_KEPT), { ...entry, key: ++lastKey }] });
}

/** @param {string} text */
export const toast = (text) => flash('toast', { text }, TOAST_MS);

/** @param {Moment} moment */
export const showMoment = (moment) => flash('moment', moment, MOMENT_MS);

/**
 * Shows something until its time is up, or another takes its place.
 * @param {'toast' | 'moment'} slot
 * @param {object} value
 * @param {number} ms
 */
function flash(slot, value, ms) {
  const key = ++lastKey;
  update({ [slot]: { ...value, key } });
  setTimeout(() => state[slot]?.key === key && update({ [slot]: null }), ms);
}
