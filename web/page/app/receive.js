// Takes each message from the server into the state, whether it is an answer or news.

import { games } from '../games/index.js';
import { task } from '../net/session.js';
import { rememberMe } from '../net/sign-in.js';
import { raceInWords } from '../race/words.js';
import { followPlace } from './address.js';
import { loadHomework } from './classes.js';
import { revisit } from './navigation.js';
import { refuse } from './refusals.js';
import { answerNewsOfATable } from './starts.js';
import { flash, state, toast } from './state.js';
import { GameTable } from './table.js';
import { addTalk, hear } from './talk.js';

const RACES_KEPT = 8;
const LATECOMERS_KEPT = 64;
const RACE_MOVES_KEPT = 40;

/**
 * What the server has said of the scene that it is about to send.
 * @type {{opening?: Info<'game' | 'watch' | 'replay'>, events: GameEvent[]}}
 */
let coming = { events: [] };

/** @param {Message[]} messages All that came in one piece. */
export function receive(messages) {
  const before = state.place;
  messages.forEach(take);
  const { place, table } = state;
  // The player may have changed their name.
  if (place.at === 'game' && table?.scene.game === place.id) table.seat = state.me.name;
  // A visit passes through other places on its way, and sets the address itself.
  if (state.visits === 0 && (place.at !== before.at || place.id !== before.id)) followPlace();
}

/** @param {Message} message */
function take(message) {
  switch (message.type) {
    case 'prompt':
      state.prompt = message.prompt;
      state.place = message.place;
      coming = { events: [] };
      break;
    case 'event':
      // An open race's watchers are sent its moves with no scenes.
      if (state.place.at === 'race' && !coming.opening) takeRaceMove(message);
      else coming.events.push(message);
      break;
    case 'scene':
      takeScene(message);
      break;
    case 'info':
      takeInfo(message);
      takeTableInfo(message);
      break;
    case 'chat':
      hear(message);
      break;
    case 'error':
      // An answer's error is for whoever sent the line.
      if (message.news) refuse(message);
  }
}

/** @param {GameEvent} move */
function takeRaceMove(move) {
  if (!['played', 'moved', 'fought'].includes(move.event)) return;
  state.raceMoves = [...state.raceMoves, move].slice(-RACE_MOVES_KEPT);
}

/** @param {Info} info */
function takeInfo(info) {
  switch (info.topic) {
    case 'welcome':
      state.me = { name: info.name, handle: info.handle, account: info.account };
      state.server = { name: info.server, motd: info.motd, guests: info.guests, house: info.house };
      break;
    case 'place':
      state.place = info.place;
      break;
    case 'name':
      state.me = {
        ...state.me,
        name: info.name,
        handle: state.me.account ? info.name : state.me.handle,
      };
      break;
    case 'account':
      if (info.handle) state.me = { name: info.name, handle: info.handle, account: info.account };
      break;
    case 'resume':
      if (state.connectAs === 'person') rememberMe({ secret: info.code });
      break;
    case 'goodbye':
      state.goodbye = info;
      break;
    case 'game':
    case 'watch':
    case 'replay':
      if (info.game) coming = { opening: info, events: [] };
      break;
    case 'race':
      takeRace(info);
      break;
    case 'table':
      // In a crowd's quest one comes with every move, and would drown the talk.
      if (state.table?.scene.crowd) state.table.reason = info.text;
      else addTalk({ type: 'note', text: info.text });
      break;
    case 'invitation':
      takeInvitation(info);
      break;
    case 'latecomer':
      // The server tells of each again whenever their race's owner comes back to it.
      if (
        state.latecomers.some(({ race, handle }) => race === info.race && handle === info.handle)
      ) {
        break;
      }
      state.latecomers = [...state.latecomers, info].slice(-LATECOMERS_KEPT);
      flash('call', info);
      break;
    case 'homework':
      state.homework = info;
      break;
    case 'assignment':
      takeAssignment(info);
      break;
    case 'progress':
      state.progress = info;
      break;
    case 'removed':
      if (!info.player) toast(info.text);
  }
}

/** @param {Info<'assignment'>} assignment */
function takeAssignment(assignment) {
  const known = state.homework?.assignments ?? [];
  const place = known.findIndex(({ id }) => id === assignment.id);
  if (place >= 0) {
    known[place] = assignment;
  } else {
    toast(`You have new homework: ${assignment.name}.`);
    task(loadHomework);
  }
}

/** @param {Race} race */
function takeRace(race) {
  if (race.over && !race.started && state.place.id !== race.race) {
    toast(`The ${raceInWords(race)} is called off.`);
  }
  const others = [...state.races].filter(([id]) => id !== race.race).slice(1 - RACES_KEPT);
  state.races = new Map([...others, [race.race, { ...race, heardAt: performance.now() }]]);
}

/** @param {Info<'invitation'>} invitation */
function takeInvitation(invitation) {
  const { occasion, game } = invitation;
  const { route } = state;
  if (occasion === 'started') return answerNewsOfATable(invitation);
  if (occasion === 'admitted' && route.to === 'join' && route.id === game) return revisit();
  addTalk(invitation);
  // What is open to all is listed in the lobby, and is no reason to break in on anything else.
  if (occasion !== 'opened') flash('call', invitation);
}

/** @param {Info} info */
function takeTableInfo(info) {
  const { table } = state;
  if (!table) return;
  const isOfIt = 'game' in info && info.game === table.scene.game;
  if (info.topic === 'hint') table.hint = info;
  else if (info.topic === 'watchers') table.watchers = info.watchers;
  else if (info.topic === 'chance' && isOfIt) table.chance = info;
  else if (info.topic === 'votes' && isOfIt) table.votes = { ...info, heardAt: performance.now() };
  else if (info.topic === 'ending' && isOfIt) table.ending = info;
  else if (info.topic === 'moves' && isOfIt) table.takeMoves(info);
  games[table.scene.kind].learn(table, info);
}

/** @param {Scene} scene */
function takeScene(scene) {
  const { opening, events } = coming;
  coming = { events: [] };
  const game = games[scene.kind];
  if (!game) return;
  if (state.table?.scene.game !== scene.game) {
    if (!opening) return;
    state.table = new GameTable(scene, game);
  }
  const { table } = state;
  if (opening) {
    table.position = opening.topic === 'replay' ? opening : null;
    table.seat = opening.topic === 'game' ? state.me.name : (table.position?.played_as ?? null);
    if (!table.position) table.watchers = 0;
  }

  const hasMoved = scene.seq !== table.scene.seq && !events.some((e) => e.event === 'hinted');
  table.show(scene, events);
  if (hasMoved) {
    table.latest = events;
    table.hint = null;
    // The scenes that bring the page back to a game are old news.
    const moment = state.visits === 0 && game.moment(table);
    if (moment) flash('moment', moment);
    else if (table.role !== 'watcher') state.moment = null;
  }
  game.learn(table, scene);
}
