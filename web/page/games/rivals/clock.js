// The round's number, and the time that is left in it.

import { state } from '../../app/state.js';
import { spoken } from '../../ui/controls.js';
import { secondsUntil } from '../../ui/countdown.js';
import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';
import { draft } from './orders.js';

/** @import { RivalsTable } from './index.js' */

const HURRY_SECONDS = 5;

/** @param {RivalsTable} table */
export function clockView(table) {
  const { scene, local } = table;
  const round = h('p', h('b', `Round ${scene.round}`), h('small', ` of ${scene.last_round}`));
  if (local.deadline === null || state.link !== 'online') return h('div.clock', round);

  const seconds = secondsUntil(local.deadline);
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
