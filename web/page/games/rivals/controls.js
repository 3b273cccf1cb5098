// What a player orders with: who fights, and which way.

import { button, once, spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { capital } from '../../ui/words.js';
import { walls } from '../parts.js';
import { POWER, memberName } from '../quest/lore.js';
import { damageView } from '../quest/party.js';
import { draft, giveOrder, goOn, pickFighter } from './orders.js';
import { caveAt } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/**
 * @param {RivalsTable} table
 * @param {Party} party
 */
export function controlsView(table, party) {
  const order = draft(table);
  const fighters = party.members.map((member) => fighterView(table, order, member));
  const ways = order
    ? [
        party.ways.map((prospect) => wayView(table, order, party, prospect)),
        walls(party.ways.map(({ way }) => way)),
      ]
    : h(
        'div.empty',
        h('p', 'You lost to a rival, so this round goes by without you.'),
        button('Go on', goOn),
      );
  return [
    h('h2.label', 'Who fights, if it comes to a fight'),
    h('ul.fighters', fighters),
    h('h2.label', 'Which way'),
    h('div.compass', ways),
  ];
}

/**
 * @param {RivalsTable} table
 * @param {Order | null} order
 * @param {Member} member
 */
function fighterView(table, order, { id, kind, alive, damage, weapon }) {
  const isPicked = order?.fighter === id;
  const isDrawn = isPicked && order.weapon;
  /** @type {(pressed: boolean, armed: boolean) => Props} */
  const toggle = (pressed, armed) => ({
    type: 'button',
    disabled: !order || !alive,
    'aria-pressed': String(pressed),
    onclick: () => pickFighter(table, { fighter: id, weapon: armed }),
  });
  return h(
    'li',
    { key: id },
    h(
      'button.button.fighter',
      toggle(isPicked, false),
      portrait(alive ? kind : 'skull'),
      h('b', memberName(id)),
      ' ',
      h('small', alive ? `Power ${POWER[kind]}` : 'Dead'),
      ' ',
      alive && damageView(damage),
    ),
    kind !== 'dwarf' &&
      h(
        'button.button.arm',
        { ...toggle(isDrawn, !isDrawn), disabled: !order || !alive || !weapon },
        icon('sword'),
        spoken(`${memberName(id)}: `),
        weapon ? 'Weapon' : 'Spent',
      ),
  );
}

/**
 * @param {RivalsTable} table
 * @param {Order} order
 * @param {Party} party
 * @param {Prospect} prospect
 */
function wayView(table, order, party, prospect) {
  const { way } = prospect;
  const { given } = table.local;
  const isGiven = given?.way === way;
  const isStanding = !given && order.way === way;
  return h(
    'button.button.way',
    {
      key: way,
      type: 'button',
      vars: { way },
      class: { primary: isGiven, standing: isStanding, goal: way === 'api' && !isGiven },
      onclick: once(() => giveOrder(table, way)),
    },
    h(
      'b',
      isGiven ? icon('tick') : way !== 'stay' && way !== 'api' && icon(way),
      way === 'api' ? 'Deliver' : capital(way),
    ),
    ' ',
    h('small', outlook(table.scene, order, party, prospect)),
    isGiven && spoken(', ordered'),
    isStanding && spoken(', the obvious way'),
  );
}

/**
 * What a way would bring, as far as is known.
 * @param {RivalsScene} scene
 * @param {Order} order
 * @param {Party} party
 * @param {Prospect} prospect
 */
function outlook(scene, order, party, { way, cave, odds, keeps_weapon: keeps }) {
  const { code } = scene;
  const { known, creature } = caveAt(scene, cave) ?? {};
  if (way === 'api') return 'Win the game';
  const rivals = scene.parties?.filter((other) => other !== party) ?? [];
  if (odds && creature) {
    // In the code's cave rivals fight first, so a weapon may never reach its guard.
    const isContested = rivals.some((rival) => rival.to_code <= 1 && !rival.dazed);
    if (order.weapon && code.creature && code.cave === cave && isContested) {
      return `${capital(creature.kind)} or rival`;
    }
    return `${capital(creature.kind)}: ${order.weapon && !keeps ? 100 : odds[order.fighter]}%`;
  }
  if (scene.forges.includes(cave) && code.cave !== cave) return known ? 'Forge' : 'Unknown forge';
  if (!known) return 'Unknown';
  if (code.cave === cave && code.party !== party.party) {
    return code.party ? `Carrier ${code.party}` : 'The code';
  }
  const there = rivals.filter((rival) => rival.cave === cave);
  if (there.length > 0) {
    return `${there.length > 1 ? 'Rivals' : 'Rival'} ${there.map((rival) => rival.party).join(' ')}`;
  }
  if (cave === party.door && way !== 'stay') return 'Your door';
  return creature?.alive ? 'No rest' : 'Quiet';
}
