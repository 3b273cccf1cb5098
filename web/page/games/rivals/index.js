// Rivals.

import { keepWork } from '../../net/person.js';
import { h } from '../../ui/dom.js';
import { figure } from '../../ui/figures.js';
import { isNarrow } from '../../ui/viewport.js';
import { ARROWS, memberForKey } from '../parts.js';
import { chartView } from './chart.js';
import { councilView } from './council.js';
import { gatheringView } from './gathering.js';
import { newsView } from './news.js';
import { draft, giveOrder, goOn, pickFighter } from './orders.js';
import { crest, myParty } from './parties.js';
import { rosterView } from './roster.js';
import { RULES } from './rules.js';

/** @import { Champion } from './orders.js' */

/**
 * @typedef {object} Notes
 * @property {number} size How many parties to start with.
 * @property {number} round The round that `picked` and `given` are for.
 * @property {Champion | null} picked
 * @property {Order | null} given As the server acknowledged it. No scene shows an order.
 * @property {number | null} deadline When the round closes, by `performance.now()`.
 */
/** @typedef {Table<RivalsScene, Notes>} RivalsTable */

/** @type {Record<string, Way>} */
const WAY_KEYS = { ...ARROWS, s: 'stay', d: 'api' };

/** @type {Game<RivalsScene, Notes>} */
export const rivals = {
  title: 'Rivals',
  pitch:
    'Two to six parties race for one code in one labyrinth. Play against friends, or computers.',
  unit: 'point',
  resigning: ({ race }) =>
    race
      ? 'A computer takes over your party, and this game gives you no points. You stay in the series.'
      : 'A computer takes over your party for good. If no other person is left, the game ends.',

  keys: [
    ['← ↑ → ↓', 'Order that way'],
    ['S, D', 'Stay, deliver'],
    ['Enter', 'Order the dashed way'],
    ['1 to 4', 'Pick who fights'],
    ['Shift + 1 to 4', 'Pick them, with their weapon'],
  ],

  art: () => h('span.standoff', crest('A'), crest('B'), figure('code'), crest('C'), crest('D')),
  rules: RULES,
  // Every round has its news, which has a place of its own.
  moment: () => null,

  begin: () => ({ size: 3, round: 0, picked: null, given: null, deadline: null }),

  learn(table, message) {
    const { local } = table;
    if (message.type === 'info' && message.topic === 'order') {
      if (message.round === local.round) {
        Object.assign(local, { given: message.order, picked: null });
      }
    } else if (message.type === 'info' && ['rating', 'tally'].includes(message.topic)) {
      // Each is sent only once, and should outlast a reload.
      keepWork(message.topic, message);
    } else if (message.type === 'scene' && message.kind === 'rivals') {
      const { round, seconds_left: left, summary } = message;
      if (round !== local.round || summary) {
        Object.assign(local, { round, given: null, picked: null });
      }
      local.deadline = typeof left === 'number' ? performance.now() + left * 1000 : null;
    }
  },

  // A round's first line has every move, so the rest of its story can keep to what came of them.
  tells: (event) =>
    event.event === 'discovered'
      ? event.creature !== null
      : !['moved', 'rested'].includes(event.event),

  stage(table) {
    if (!table.scene.parties) return gatheringView(table);
    const isOrdering = myParty(table) && !table.scene.summary;
    return h(
      'div.rivals',
      { class: { ordering: isOrdering, ended: table.scene.summary } },
      !table.scene.summary && newsView(table),
      chartView(table),
      councilView(table),
      !(isOrdering && isNarrow()) && rosterView(table),
    );
  },

  missing: () => null,
  facts: (table) => isNarrow() && myParty(table) && !table.scene.summary && rosterView(table),

  press(table, key, event) {
    const action = actionFor(table, key, event);
    if (action && !event.repeat) action();
    return Boolean(action);
  },
};

/**
 * @param {RivalsTable} table
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function actionFor(table, key, event) {
  const { shiftKey, target } = event;
  const [mine, order] = [myParty(table), draft(table)];
  const isOnControl = target instanceof Element && target.matches('a, button');
  if (mine?.dazed && key === 'Enter' && !isOnControl) return goOn;
  if (!mine || !order) return null;
  const member = memberForKey(mine.members, key, event);
  if (member?.alive) {
    return () => pickFighter(table, { fighter: member.id, weapon: shiftKey && member.weapon });
  }
  const way = key === 'Enter' && !isOnControl ? order.way : WAY_KEYS[key];
  return mine.ways.some((each) => each.way === way) ? () => giveOrder(table, way) : null;
}
