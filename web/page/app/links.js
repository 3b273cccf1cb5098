// Follows the page's own links, and Back and Forward, without loading it again.

import { confirmFirst } from '../dialogs/dialog.js';
import { go, visitAddress } from './navigation.js';
import { root, routeOf } from './routes.js';
import { state, tableInView } from './state.js';

export function followLinks() {
  addEventListener('popstate', visitAddress);
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    const follow = () => go(routeOf(link));
    if (!wouldLoseAPlace()) return follow();
    confirmFirst('Leave before the start?', 'You give up your place.', 'Leave', follow);
  });
}

/** Leaving gives up a place in a gathering. A game that has begun, or a referee's race, is kept. */
function wouldLoseAPlace() {
  const table = tableInView();
  if (table) return table.role === 'player' && table.scene.phase === 'wait';
  const race = state.screen.is === 'race' ? state.races.get(state.screen.id) : null;
  const isReferee = race?.refereed && race.owner === state.me.name;
  return state.prompt === 'wait' && !race?.started && !isReferee;
}
