// Fetches what the lobby lists.

import { task } from '../net/session.js';
import { state } from './state.js';

/** @param {Send} send */
export async function loadLobby(send) {
  const asked = ['daily', 'history', 'submissions'].map((line) => send(line));
  const [[daily, past, submitted]] = await Promise.all([Promise.all(asked), loadLive(send)]);
  state.lobby.takesFiles = !submitted.error;
  state.lobby.daily = daily.info('daily') ?? null;
  state.lobby.unfinished = past.info('history')?.games.filter(({ outcome }) => !outcome) ?? [];
}

export const hasCourses = () => Object.values(state.lobby.courses).every(({ rows }) => rows.length);

/** @param {Send} send */
export async function loadCourses(send) {
  const { quest, zero } = state.lobby.courses;
  await Promise.all([fill(send, 'labyrinths', quest), fill(send, 'boards', zero)]);
}

/** @param {Send} send */
export async function loadLive(send) {
  const [who] = await Promise.all([send('who'), fill(send, 'games', state.lobby.games)]);
  state.lobby.who = who.info('who') ?? null;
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
