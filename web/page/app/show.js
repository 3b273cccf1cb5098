// Puts a screen up, and keeps the address bar naming it, so that a reload comes back to it.

import { addressOf, routeOf } from './routes.js';
import { state, update } from './state.js';

/** @param {AppScreen} screen */
export function show(screen) {
  // A game's last moment stays up for someone who is moved on to the next game.
  update({ screen, moment: state.following ? state.moment : null });
  const address = addressOf(routeTo(screen));
  if (address === location.href) return;
  // Back goes to the list that a game was picked from, and not through every game since.
  const isList = (/** @type {string} */ name) => ['lobby', 'scores', 'history'].includes(name);
  if (isList(routeOf(location).to) && !isList(screen.is)) history.pushState(null, '', address);
  else history.replaceState(null, '', address);
}

/**
 * @param {AppScreen} screen
 * @returns {Route}
 */
function routeTo(screen) {
  switch (screen.is) {
    case 'loading':
    case 'lobby':
      return { to: 'lobby' };
    case 'waiting':
      return state.following ?? { to: 'follow' };
    case 'table':
      return state.following && screen.table.role === 'watcher'
        ? state.following
        : { to: 'watch', id: screen.table.scene.game };
    case 'race':
    case 'absent':
      return { to: 'watch', id: screen.id };
    case 'join':
      return { to: 'join', id: screen.id };
    case 'scores':
    case 'history':
      return { to: screen.is, name: screen.name, page: screen.page };
  }
}
