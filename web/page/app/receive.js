// Takes each message from the server into the state, whether it is an answer or news.

import { games } from '../games/index.js';
import * as identity from '../net/identity.js';
import { show } from './show.js';
import { addTalk, showMoment, state, tableInView, toast } from './state.js';

const STORY_KEPT = 200;
const RACE_MOVES_KEPT = 40;

/**
 * What the server has said of the scene that it is about to send.
 * @type {{role?: Role, position?: Topics['replay'], events: GameEvent[]}}
 */
let coming = { events: [] };

/** @param {Message} message */
export function receive(message) {
  switch (message.type) {
    case 'prompt':
      state.prompt = message.prompt;
      coming = { events: [] };
      break;
    case 'event':
      if (state.screen.is === 'race' && !coming.role) takeRaceMove(state.screen, message);
      else coming.events.push(message);
      break;
    case 'scene':
      takeScene(message);
      break;
    case 'info':
      takeInfo(message);
      break;
    case 'chat':
      addTalk(message);
      break;
    case 'error':
      // An answer's error is for whoever sent the line.
      if (message.news) toast(message.text);
  }
}

/**
 * An open race's watchers are sent its moves with no scenes.
 * @param {Extract<AppScreen, {is: 'race'}>} screen
 * @param {GameEvent} move
 */
function takeRaceMove(screen, move) {
  if (!['played', 'moved', 'fought'].includes(move.event)) return;
  screen.moves = [...(screen.moves ?? []), move].slice(-RACE_MOVES_KEPT);
}

/** @param {Info} info */
function takeInfo(info) {
  const table = tableInView();
  switch (info.topic) {
    case 'welcome':
      state.me = { name: info.name, account: info.account };
      state.server = { name: info.server, motd: info.motd, guests: info.guests };
      break;
    case 'name':
    case 'account':
      state.me = { name: info.name ?? state.me.name, account: isAccount(info) };
      break;
    case 'resume':
      identity.remember({ name: state.me.name, secret: info.code });
      break;
    case 'goodbye':
      state.goodbye = info;
      if (info.reason === 'replaced') identity.release();
      break;
    case 'lobby':
      state.prompt = 'lobby';
      break;
    case 'game':
      coming.role = 'player';
      break;
    case 'watch':
      if (info.game) coming.role = 'watcher';
      else if (info.game === null) show({ is: 'waiting' });
      break;
    case 'replay':
      coming = { role: 'replay', position: info, events: [] };
      break;
    case 'race':
      state.races.set(info.race, { ...info, heardAt: performance.now() });
      break;
    case 'table':
    case 'skipped':
      addTalk({ type: 'note', text: info.text });
      break;
    case 'invitation':
    case 'latecomer':
      addTalk(info);
      break;
    case 'removed':
      if (!info.player) toast(info.text);
      break;
    case 'hint':
      if (table) table.hint = info;
      break;
    case 'ending':
      if (table?.scene.game === info.game) table.ending = info;
      break;
    case 'watchers':
      if (table) table.watchers = info.watchers;
  }
  if (table) games[table.scene.kind].learn(table, info);
}

/** @param {Info<'name' | 'account'>} info */
const isAccount = (info) => (info.topic === 'account' ? info.account : null) ?? state.me.account;

/** @param {Scene} scene */
function takeScene(scene) {
  const { role, position, events } = coming;
  coming = { events: [] };
  const game = games[scene.kind];
  if (!game) return;

  let table = tableInView();
  if (table?.scene.game !== scene.game) {
    if (!role) return;
    table = newTable(scene, role);
    show({ is: 'table', table });
  }
  if (role) {
    table.role = role;
    table.replay = position ? { wanted: null, running: false, ...table.replay, ...position } : null;
  }

  const hasMoved = scene.seq !== table.scene.seq && !events.some((e) => e.event === 'hinted');
  table.scene = scene;
  table.story = continued(table.story, events, scene.seq);
  table.asked.clear();
  if (hasMoved) {
    table.latest = events;
    table.hint = null;
    const moment = game.moment(table);
    if (moment) showMoment(moment);
    else if (table.role !== 'watcher') state.moment = null;
  }
  game.learn(table, scene);
}

/**
 * @param {Scene} scene
 * @param {Role} role
 * @returns {Table}
 */
function newTable(scene, role) {
  const local = games[scene.kind].begin();
  const blank = { latest: [], story: [], hint: null, watchers: 0, replay: null };
  return { scene, role, local, asked: new Set(), ...blank };
}

/**
 * The story up to event `seq`. A replay can go back, and one with a gap in it starts afresh.
 * @param {GameEvent[]} story
 * @param {GameEvent[]} events
 * @param {number} seq
 */
function continued(story, events, seq) {
  const first = events[0]?.seq ?? seq + 1;
  const before = story.filter((event) => event.seq < first);
  const joins = before.at(-1)?.seq === first - 1;
  return [...(joins ? before : []), ...events].slice(-STORY_KEPT);
}
