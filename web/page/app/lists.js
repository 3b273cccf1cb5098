// Fetches what the server sends only when it is asked: the lobby's lists, and a race's podium.

import { task } from '../net/session.js';
import { loadHomework } from './classes.js';
import { state } from './state.js';

/** @param {Send} send */
export async function loadLobby(send) {
  const [daily, submitted, games] = await Promise.all([
    send('daily'),
    send('submissions'),
    send('games'),
    loadLive(send),
    loadHomework(send),
  ]);
  state.lobby.recent = games.info('games')?.recent ?? [];
  state.lobby.takesFiles = !submitted.error;
  state.lobby.daily = daily.info('daily') ?? null;
}

/**
 * @param {Send} send
 * @returns {Promise<boolean>} False if a busy server has refused, and then the list is as it was.
 */
export async function loadUnfinished(send) {
  const rows = (await send('unfinished')).info('unfinished')?.rows;
  if (rows) state.lobby.unfinished = rows;
  return rows !== undefined;
}

export const hasCourses = () => Object.values(state.lobby.courses).every(({ rows }) => rows.length);

/** @param {Send} send */
export async function loadCourses(send) {
  const { quest, zero } = state.lobby.courses;
  await Promise.all([fill(send, 'labyrinths', quest), fill(send, 'boards', zero)]);
}

/** @param {Send} send */
export async function loadLive(send) {
  const [who] = await Promise.all([
    send('who'),
    fill(send, 'games', state.lobby.games),
    loadUnfinished(send),
    state.server.house && loadHouse(send),
  ]);
  state.lobby.who = who.info('who') ?? null;
}

/**
 * Asking is what keeps the house's quest moving for those in the lobby.
 * @param {Send} send
 */
async function loadHouse(send) {
  state.lobby.house = (await send('glance')).info('glance') ?? state.lobby.house;
}

/** @param {Listing<unknown>} listing */
export function showMore(listing) {
  listing.pages += 1;
  task(listing === state.lobby.games ? loadLive : loadCourses);
}

/**
 * Each of these lists has one word for its command, its topic and its field.
 * @param {Send} send
 * @param {'labyrinths' | 'boards' | 'games'} word
 * @param {Listing<unknown>} listing
 */
async function fill(send, word, listing) {
  const asked = Array.from({ length: listing.pages }, (_, n) => send(`${word} page ${n + 1}`));
  const pages = (await Promise.all(asked)).flatMap((reply) => reply.infos(word));
  if (pages.length === 0) return;
  listing.rows = pages.flatMap((page) => Reflect.get(page, word));
  listing.more = pages[pages.length - 1].more;
}

/**
 * A podium that was fetched holds for as long as this stays the same.
 * @param {Race} race
 */
const podiumKey = ({ race, round = 1, stage, standings }) =>
  `${race} ${round} ${stage} ${standings.length}`;

/** @param {Race} race */
export const podiumOf = (race) => (state.podium?.key === podiumKey(race) ? state.podium : null);

/** @param {Race} race */
export const lacksPodium = (race) => race.started && race.stage !== 'running' && !podiumOf(race);

/**
 * @param {Send} send
 * @param {Race} race
 */
export async function loadPodium(send, race) {
  const answer = (await send(`podium ${race.race}`)).info('podium');
  state.podium = { key: podiumKey(race), answer, step: 0, isChosen: false };
}
