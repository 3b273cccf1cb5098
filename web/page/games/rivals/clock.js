// The round's number, and the time that is left in it.

import { redraw, state } from '../../app/state.js';
import { spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { draft } from './orders.js';

/** @import { RivalsTable } from './index.js' */

const HURRY_SECONDS = 5;

let tick = 0;

/** @param {RivalsTable} table */
export function clockView(table) {
  const { scene, local } = table;
  const round = h('p', h('b', `Round ${scene.round}`), h('small', ` of ${scene.last_round}`));
  if (local.deadline === null || state.link !== 'online') return h('div.clock', round);

  // Each drawing asks for the next, so the ticking stops when the clock leaves the screen.
  const ms = Math.max(0, local.deadline - performance.now());
  clearTimeout(tick);
  if (ms > 0) tick = setTimeout(redraw, ms % 1000 || 1000);

  const seconds = Math.ceil(ms / 1000);
  const hurry = seconds <= HURRY_SECONDS && draft(table) && !local.given;
  const left = Math.min(1, seconds / (scene.round_seconds ?? seconds));
  return h(
    'div.clock',
    { class: { hurry } },
    round,
    h('span.fuse', { key: scene.round, vars: { left } }),
    h(
      'b.seconds',
      { role: 'timer' },
      seconds,
      h('small', { 'aria-hidden': 'true' }, ' s'),
      spoken(' seconds left'),
    ),
    h(
      'span.spoken',
      { role: 'status' },
      hurry && `Under ${count(HURRY_SECONDS, 'second')} to order.`,
    ),
  );
}
