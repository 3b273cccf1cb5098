// What the page shows. It follows from the address, and from where the server says that we are.

import { state } from './state.js';

/**
 * @param {State} state
 * @returns {AppScreen | null} Null if the server has yet to be asked for what the address names.
 */
export function screenOf({
  isAskingWho,
  isSigningOut,
  connectAs,
  route,
  place,
  table,
  races,
  answer,
}) {
  if (isSigningOut) return { is: 'loading' };
  if (isAskingWho) return { is: 'who' };
  if (!connectAs) return { is: 'elsewhere' };

  if (route.to === 'follow' && place.at === 'watch') {
    if (place.id === null) return { is: 'waiting' };
    if (table?.scene.game === place.id) return { is: 'table', table };
  }
  const isOfAnId = route.to === 'watch' || route.to === 'screen';
  if (isOfAnId && table?.scene.game === route.id) {
    const isThere = place.id === route.id;
    const isLive = isThere && place.at !== 'replay';
    const isStepping = isThere && place.at === 'replay';
    // The server sends everyone away from a game as it ends, but its result stays.
    const isResult = table.scene.phase === 'over';
    const wantsSteps = route.to === 'watch' && route.step !== undefined;
    if (wantsSteps ? isStepping : isLive || isResult) return { is: 'table', table };
  }
  if (isOfAnId) {
    const race = races.get(route.id);
    if (race && (place.id === route.id || race.over)) return { is: 'race', race };
  }
  // What is closed to an onlooker may well be open to the person in the other tab.
  if (answer && connectAs === 'onlooker' && route.to !== 'screen') return { is: 'elsewhere' };
  return answer;
}

export function tableInView() {
  const screen = screenOf(state);
  return screen?.is === 'table' ? screen.table : null;
}

export function raceInView() {
  const screen = screenOf(state);
  return screen?.is === 'race' ? screen.race : null;
}
