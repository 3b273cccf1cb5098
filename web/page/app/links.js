// Follows the page's own links, and Back and Forward, without loading it again.

import { takeRoute } from './address.js';
import { go, useThisTab } from './navigation.js';
import { root, routeOf } from './routes.js';
import { state } from './state.js';

export function followLinks() {
  state.route = routeOf(location);
  addEventListener('popstate', () => {
    takeRoute(routeOf(location));
    useThisTab();
  });
  // A page that the browser has kept frozen for Back may hold someone who has signed out since.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    go(routeOf(link));
  });
}
