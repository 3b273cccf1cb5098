// The one state that the whole page is drawn from.

/** How long each thing that comes and goes is shown. */
const SHOWN_MS = { toast: 7000, heard: 6000, call: 12_000, moment: 3200 };

const serverName = document.querySelector('[property="og:site_name"]')?.getAttribute('content');

const listing = () => ({ rows: [], pages: 1, more: false });

/** @type {State} */
export const state = {
  isAskingWho: false,
  isSigningOut: false,
  isClaiming: false,
  claimRefusal: null,
  connectAs: null,
  link: 'connecting',
  trouble: null,
  goodbye: null,
  publicRoot: null,
  server: { name: serverName ?? '', motd: '', guests: true, house: false },
  me: { name: '', handle: '', account: false },
  route: { to: 'lobby' },
  place: { at: 'lobby', id: null },
  prompt: 'lobby',
  visits: 0,
  answer: null,
  table: null,
  races: new Map(),
  raceMoves: [],
  podium: null,
  latecomers: [],
  homework: null,
  progress: null,
  moving: false,
  lobby: {
    courses: { quest: listing(), zero: listing() },
    games: listing(),
    who: null,
    daily: null,
    house: null,
    recent: [],
    takesFiles: false,
    unfinished: [],
  },
  talk: { entries: [], draft: '', unread: 0, cheers: false },
  toast: null,
  heard: null,
  call: null,
  moment: null,
  sheet: null,
  dialog: null,
};

let draw = () => {};
let isDue = false;
let lastKey = 0;

/**
 * These are drawn without waiting for a frame. The next key may be meant for what this one has
 * opened, and a tab that has been hidden gets no more frames.
 */
const DRAWN_AT_ONCE = [
  'click',
  'keydown',
  'input',
  'change',
  'submit',
  'popstate',
  'visibilitychange',
];

/** @param {() => void} given */
export function drawWith(given) {
  draw = given;
  DRAWN_AT_ONCE.forEach((type) => addEventListener(type, drawNow));
  redraw();
}

/** Draws once in the next frame, however many changes ask for it. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  // A hidden tab's title still says whose move it is.
  if (document.hidden) queueMicrotask(drawNow);
  else requestAnimationFrame(drawNow);
}

/** Draws whatever is waiting for a frame. */
export function drawNow() {
  if (!isDue) return;
  isDue = false;
  draw();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** Not signed in, on a server that takes no guests. */
export const mayOnlyWatch = () => !state.server.guests && !state.me.account;

/**
 * Two guests in one race can have the same name, but never the same handle.
 * @param {{handle: string}} racer
 */
export const isMe = ({ handle }) => handle === state.me.handle;

/** @param {Race} race */
export const isMyRace = (race) => isMe({ handle: race.owner_handle });

/** @param {Race} race */
export const isRacing = ({ standings }) => standings.some(isMe);

/** @param {Race} race */
export const takesPartIn = (race) => isMyRace(race) || isRacing(race);

/**
 * The game that this player has yet to finish in a race's latest round, if any.
 * @param {Race | undefined} race
 */
export const myGameIn = (race) => race?.standings.find((racer) => isMe(racer) && !racer.rank)?.game;

/** Still has the name that the server gave. */
export const isNameless = () => /^guest\d+$/.test(state.me.name);

/** @param {string} text */
export const toast = (text) => flash('toast', { text });

/**
 * Shows something until its time is up, or another takes its place.
 * @template {keyof typeof SHOWN_MS} Slot
 * @param {Slot} slot
 * @param {Unkeyed<NonNullable<State[Slot]>>} value
 */
export function flash(slot, value) {
  const key = ++lastKey;
  update({ [slot]: { ...value, key } });
  setTimeout(() => state[slot]?.key === key && update({ [slot]: null }), SHOWN_MS[slot]);
}
