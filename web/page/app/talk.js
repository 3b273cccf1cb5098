// What has been said, what is being written, and who would hear it.

import { keepWork, recallWork } from '../net/person.js';
import { raceInView, tableInView } from './screen.js';
import { flash, state, takesPartIn, update } from './state.js';

const ENTRIES_KEPT = 200;
const MAY_HOLD_A_SECRET = /^\s*(\/|login|register|password|resume|token)|\w{4}-\w{4}/i;

export function restoreTalk() {
  Object.assign(state.talk, recallWork('talk'));
}

/** @param {Partial<State['talk']>} changes */
export function changeTalk(changes) {
  update({ talk: { ...state.talk, ...changes } });
  // A command, its answer or a mistyped sign-in may hold a secret, which must not be stored.
  const { entries, draft } = state.talk;
  keepWork('talk', {
    ...state.talk,
    entries: entries.filter(({ type }) => type !== 'command' && type !== 'answer'),
    draft: MAY_HOLD_A_SECRET.test(draft) ? '' : draft,
  });
}

/** @param {TalkEntry} entry */
export function addTalk(entry) {
  const { entries } = state.talk;
  const key = (entries.at(-1)?.key ?? 0) + 1;
  changeTalk({ entries: [...entries.slice(1 - ENTRIES_KEPT), { ...entry, key }] });
}

/** @param {Chat & {news?: boolean}} chat */
export function hear(chat) {
  addTalk(chat);
  if (!chat.news || state.sheet === 'talk') return;
  changeTalk({ unread: state.talk.unread + 1 });
  flash('heard', chat);
}

/** @param {State['sheet']} sheet */
export function openSheet(sheet) {
  update({ sheet });
  if (sheet !== 'talk') return;
  update({ heard: null });
  changeTalk({ unread: 0 });
}

/**
 * How a line would be sent from the screen in view, and who would hear it.
 * @returns {{command: string, who: string, isWatcher?: boolean}}
 */
export function audience() {
  const table = tableInView();
  const race = raceInView() ?? state.races.get(table?.scene.race ?? 0);
  if (race && takesPartIn(race)) {
    return { command: `tellall ${race.race}`, who: 'everyone in the race, and its watchers' };
  }

  if (table && state.place.at === 'game') {
    const who = table.scene.seats ? 'your table, and its watchers' : 'anyone who is watching you';
    return { command: 'say', who };
  }
  if (table?.seat && table.scene.players.length > 1) {
    return {
      command: `tellall ${table.scene.game}`,
      who: 'those you played with, and any watchers',
    };
  }
  const isWatching = state.place.id !== null && ['watch', 'race'].includes(state.place.at);
  if (!isWatching) return { command: 'say', who: 'everyone in the lobby' };
  return state.talk.cheers
    ? { command: 'cheer', who: 'the players and the other watchers', isWatcher: true }
    : { command: 'say', who: 'the other watchers, and not the players', isWatcher: true };
}
