// Keeps the address bar, and the browser's history, naming what is shown.

import { addressOf } from './routes.js';
import { state, update } from './state.js';

/** Safari refuses more than about three changes of the address a second. */
const STEP_DELAY_MS = 350;

let stepTimer = 0;

/**
 * Goes to an address that Back can return from.
 * @param {Route} route
 */
export function pushRoute(route) {
  if (addressOf(route) === location.href) return replaceRoute(route);
  history.pushState({ isOwn: true }, '', addressOf(route));
  takeRoute(route);
}

/** @param {Route} route */
export function replaceRoute(route) {
  history.replaceState({ isOwn: true }, '', addressOf(route));
  takeRoute(route);
}

/**
 * For an address that the browser has gone to by itself.
 * @param {Route} route
 */
export function takeRoute(route) {
  clearTimeout(stepTimer);
  if (addressOf(route) === addressOf(state.route)) update({ route });
  else update({ route, answer: null, call: null, moment: null, sheet: null, dialog: null });
}

/** @param {number} step Of the replay in view. */
export function setStep(step) {
  if (state.route.to !== 'watch') return;
  const route = { ...state.route, step };
  update({ route });
  clearTimeout(stepTimer);
  stepTimer = setTimeout(
    () => history.replaceState(history.state, '', addressOf(route)),
    STEP_DELAY_MS,
  );
}

/** Follows the server, which has taken this connection to a game or a race. */
export function followPlace() {
  const { route, place, table } = state;
  if (place.at === 'lobby' || route.to === 'screen') return;
  if (place.at === 'watch' && route.to === 'follow') return;
  if (route.to === 'watch' && route.id === place.id) return;
  const isAtResult =
    route.to === 'watch' && table?.scene.game === route.id && table.scene.phase === 'over';
  // Between the rounds of a series, a racer waits at the race and still looks at their result.
  if (isAtResult && table.scene.race === place.id) return;

  /** @type {Route} */
  const next = place.id === null ? { to: 'follow' } : { to: 'watch', id: place.id };
  if (next.to === 'watch' && place.at === 'replay') next.step = table?.position?.step;
  // Back must not return to a link or a gathering that would only lead here again.
  const leadsHere = route.to === 'join' || (route.to === 'watch' && route.id === table?.scene.race);
  if (leadsHere) replaceRoute(next);
  else pushRoute(next);
}
