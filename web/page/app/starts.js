// Takes a player to a round or a table that has started without them, once. The server seats only
// those who are there at the start.

import * as person from '../net/person.js';
import { task } from '../net/session.js';
import { pushRoute, replaceRoute } from './address.js';
import { loadUnfinished } from './lists.js';
import { flash, myGameIn, state } from './state.js';

/**
 * Puts such a game in the address, if there is one.
 * @param {Send} send
 * @param {{racesOnly?: boolean}} [options] Someone who signs in may have put a table aside long ago.
 */
export async function turnToAnyStart(send, options) {
  if (state.connectAs !== 'person' || !person.recall().secret) return;
  if (await loadUnfinished(send)) turnToListedStart(options);
}

function turnToListedStart({ racesOnly = false } = {}) {
  const { route } = state;
  const withOthers = state.lobby.unfinished.filter(
    ({ game, race, shared, gathering }) => (shared || race) && race !== game && !gathering,
  );
  const started = withOthers.filter(({ game }) => !person.hasEntered(game));
  started.forEach(({ game }) => person.noteEntered(game));
  // A missed round scores nothing, while a table can be joined late.
  const isBusy = withOthers.some(({ game }) => route.to === 'watch' && route.id === game);
  const table = racesOnly || isBusy ? undefined : started[0];
  const next = started.find(({ race }) => race) ?? table;
  // Whoever has opened a link to join means that game, and not one that they once left.
  if (!next || route.to === 'join') return;
  if (route.to === 'watch' && [next.race, next.game].includes(route.id)) {
    replaceRoute({ to: 'watch', id: next.game });
  } else pushRoute({ to: 'watch', id: next.game });
}

/** A racer hears of each new round, wherever they are. */
export function answerNewsOfARound() {
  const game = [...state.races.values()].map(myGameIn).find((id) => id && !person.hasEntered(id));
  if (!game) return;
  task(async (send) => {
    // The list says whether the round is over already. Without it, the news is the best there is.
    if (await loadUnfinished(send)) turnToListedStart();
    else pushRoute({ to: 'watch', id: game });
    person.noteEntered(game);
  });
}

/** @param {Info<'invitation'>} news Of a table that has started while this player was away. */
export function answerNewsOfATable(news) {
  task(async (send) => {
    await turnToAnyStart(send);
    const { route } = state;
    if (route.to !== 'watch' || route.id !== news.game) flash('call', news);
  });
}
