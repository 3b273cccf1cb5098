// What the page asks of the server without being told to.

import * as person from '../net/person.js';
import { isIdle, probe, task } from '../net/session.js';
import { hasTables } from '../race/words.js';
import { replaceRoute } from './address.js';
import { hasCourses, lacksPodium, loadCourses, loadLive, loadPodium } from './lists.js';
import { revisit } from './navigation.js';
import { screenOf, tableInView } from './screen.js';
import { answerNewsOfARound } from './starts.js';
import { state } from './state.js';
import { fetchOneMissing } from './visits.js';

const POLL_MS = 3000;
const PROBE_EVERY_MS = 30_000;

/** Runs whenever the connection falls idle. */
export function settle() {
  if (state.isSigningOut) return;
  const screen = screenOf(state);
  const table = tableInView();
  const hasBegun = table && state.place.at === 'game' && table.scene.phase !== 'wait';
  if (hasBegun && (table.scene.race || table.scene.seats)) person.noteEntered(table.scene.game);

  if (!screen) revisit();
  else if (table?.missingLine()) task(fetchOneMissing);
  else if (screen.is === 'race' && lacksPodium(screen.race)) {
    task((send) => loadPodium(send, screen.race));
  } else if (state.connectAs === 'person' && person.playsHere()) answerNewsOfARound();
}

export function keepFresh() {
  setInterval(() => {
    if (document.hidden || !isIdle()) return;
    const screen = screenOf(state);
    const { answer } = state;
    // A busy server may have refused a podium, or the lists of what there is to play.
    if (state.podium && !state.podium.answer) state.podium = null;
    if (screen?.is === 'lobby') {
      task(hasCourses() ? loadLive : loadCourses);
    } else if (answer && mayHaveChanged(answer)) {
      revisit();
    } else if (state.route.to === 'screen' && screen) {
      advanceBigScreen(screen);
    } else {
      settle();
    }
  }, POLL_MS);

  // Someone who only waits would never find out that the network had gone.
  setInterval(() => {
    const isAsked = tableInView()?.scene.turn.includes(state.me.name);
    if (!isAsked && !document.hidden) probe();
  }, PROBE_EVERY_MS);
}

/**
 * Whether it rests on something that can change without any news of it.
 * @param {Answer} answer
 */
function mayHaveChanged(answer) {
  // No one is at a big screen to reload it.
  if (state.route.to === 'screen') return true;
  if (answer.is === 'absent') return answer.code === 'unfinished' || answer.code === 'unshown';
  return answer.is === 'join' && answer.asks === 'owner' && state.place.at !== 'race';
}

/**
 * No one is at a big screen, so it moves on by itself from what has ended.
 * @param {AppScreen} screen
 */
function advanceBigScreen(screen) {
  const scene = tableInView()?.scene;
  const isOver = scene?.phase === 'over';
  if (screen.is === 'race' && screen.race.over) task((send) => turnToNextRace(send, screen.race));
  else if (isOver && scene.house) task(turnToNextHouseQuest);
  else if (isOver && scene.race && hasTables(scene)) replaceRoute({ to: 'screen', id: scene.race });
  else settle();
}

/**
 * A big screen goes on to a rematch, or to whatever race its owner opens next.
 * @param {Send} send
 * @param {Race} ended
 */
async function turnToNextRace(send, ended) {
  const next = (await send(`standings ${ended.owner_handle}`)).info('race');
  const people = [ended.owner_handle, ...ended.standings.map(({ handle }) => handle)];
  if (next && !next.over && people.includes(next.owner_handle)) {
    replaceRoute({ to: 'screen', id: next.race });
  }
}

/** @param {Send} send */
async function turnToNextHouseQuest(send) {
  const next = (await send('glance')).info('glance');
  if (next) replaceRoute({ to: 'screen', id: next.scene.game });
}
