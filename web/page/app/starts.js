// Takes a player to a round or a table that has started without them, once. The server seats only
// those who are there at the start.

import * as person from '../net/person.js';
import { task } from '../net/session.js';
import { pushRoute, replaceRoute } from './address.js';
import { loadUnfinished } from './lists.js';
import { isMe, state } from './state.js';

/**
 * Puts such a game in the address, if there is one.
 * @param {Send} send
 * @param {{racesOnly?: boolean}} [options] Someone who signs in may have put a table aside long ago.
 */
export async function turnToAnyStart(send, { racesOnly = false } = {}) {
  if (state.connectAs !== 'person' || !person.recall().secret) return;
  await loadUnfinished(send);
  const started = state.lobby.unfinished.filter(
    ({ game, race, shared, gathering }) =>
      (shared || race) && race !== game && !gathering && !person.hasEntered(game),
  );
  started.forEach(({ game }) => person.noteEntered(game));
  const next = started.find(({ race }) => race || !racesOnly);
  const { route } = state;
  // Whoever has opened a link to join means that game, and not one that they once left.
  if (!next || route.to === 'join') return;
  if (route.to === 'watch' && [next.race, next.game].includes(route.id)) {
    replaceRoute({ to: 'watch', id: next.game });
  } else pushRoute({ to: 'watch', id: next.game });
}

/** A racer hears of each new round, wherever they are. */
export function answerNewsOfARound() {
  const standings = [...state.races.values()].flatMap((race) => race.standings);
  const game = standings.find(
    (racer) => isMe(racer) && racer.game && !racer.rank && !person.hasEntered(racer.game),
  )?.game;
  if (!game) return;
  task(async (send) => {
    await turnToAnyStart(send);
    // The round may be over already, and then asking once is enough.
    person.noteEntered(game);
  });
}
