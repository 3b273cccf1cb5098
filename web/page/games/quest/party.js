// The members of the party, and in a fight, the odds of each.

import { play } from '../../app/actions.js';
import { once, spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { voteBadge } from './crowd.js';
import { DAMAGE, FATAL_DAMAGE, POWER, memberName } from './lore.js';
import { mayPlay } from './turn.js';

/** @import { QuestTable } from './index.js' */

/** @param {QuestTable} table */
export function partyView(table) {
  const members = table.scene.party.map((member) => memberView(table, member));
  return h('ul.party', { 'aria-label': 'The party' }, members);
}

/**
 * Ten pips, and the same in figures.
 * @param {number} damage
 */
export function damageView(damage) {
  const shown = Math.min(damage, FATAL_DAMAGE);
  const pips = Array.from({ length: FATAL_DAMAGE }, (_, n) =>
    h('i', { class: { hurt: n < shown } }),
  );
  return h(
    'div.damage',
    h('span.pips', pips),
    h('span.amount', `Damage ${shown}`),
    spoken(` of ${FATAL_DAMAGE}`),
  );
}

/** @param {string} words */
export const codeBadge = (words) =>
  h('span.badge.code', { title: words }, figure('code'), spoken(words));

/**
 * @param {QuestTable} table
 * @param {Member} member
 */
function memberView(table, member) {
  const { scene } = table;
  const { id, kind, alive, weapon, player } = member;
  const isAway = scene.seats?.some((seat) => seat.player === player && !seat.present);
  const armed = 'Has a special weapon';
  return h(
    'li.card',
    { key: id, class: { dead: !alive, bearer: scene.code?.member === id } },
    h(
      'div.face',
      portrait(alive ? kind : 'skull'),
      alive && weapon && h('span.badge.weapon', { title: armed }, icon('sword'), spoken(armed)),
      scene.code?.member === id && codeBadge('Carries the code'),
    ),
    h(
      'div.about',
      h('strong', memberName(id)),
      player && h('small.player', h('bdi', player), isAway && ' (away)'),
      !player && scene.seats && h('small', 'companion'),
      h('small.power', alive ? `Power ${POWER[kind]}` : 'Dead'),
      alive && damageView(member.damage),
    ),
    alive && scene.phase === 'fight' && fightChoices(table, member),
  );
}

/**
 * @param {QuestTable} table
 * @param {Member} member
 */
function fightChoices(table, member) {
  const { id, odds = 0, damage } = member;
  /** @type {(line: string, verb: string, chance: number, own: boolean) => Content} */
  const choice = (line, verb, chance, own) =>
    table.scene.options?.includes(line) &&
    h(
      'button.button.odds',
      {
        key: line,
        type: 'button',
        class: { primary: own, hinted: table.hint?.move === line },
        disabled: !mayPlay(table, line),
        onclick: once(() => play(line)),
      },
      spoken(`${memberName(id)}: `),
      h('span', verb),
      ' ',
      h('b', `${chance}%`),
      voteBadge(table, line),
    );

  const isFatal = (/** @type {number} */ more) => damage + more >= FATAL_DAMAGE;
  const risk = isFatal(DAMAGE.win) ? 'Dies even winning' : isFatal(DAMAGE.loss) && 'Dies if beaten';
  return h(
    'div.choices',
    choice(id, 'Fight', odds, mayPlay(table, id)),
    choice(`${id} weapon`, 'Weapon', 100, false),
    risk && h('small.risk', risk),
  );
}
