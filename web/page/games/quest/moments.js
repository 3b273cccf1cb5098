// Picks out what mattered most in a move.

import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { ENDINGS } from './encounter.js';
import { memberName } from './lore.js';

/** @import { QuestTable } from './index.js' */

/**
 * @param {QuestTable} table
 * @returns {Moment | null}
 */
export function momentOf({ scene, latest }) {
  /** @param {string | null} id */
  const folk = (id) => scene.party.find((member) => member.id === id)?.kind ?? 'hobbit';
  const passing = h('span.passing', figure('code'));

  const { outcome, deliverer = null } = scene.summary ?? {};
  if (outcome === 'delivered' && deliverer) {
    const art = [portrait(folk(deliverer)), passing, portrait('wizard')];
    const detail = `${memberName(deliverer)} hands it to the wizard.`;
    return { tone: 'gold', art, headline: ENDINGS.delivered, detail };
  }

  const fight = latest.find((event) => event.event === 'fought');
  if (!fight) return null;
  const [member, creature] = [memberName(fight.member), fight.creature];
  const blow = fight.won
    ? `${member} ${fight.weapon ? 'strikes down' : 'beats'} the ${creature}`
    : `The ${creature} beats ${member}`;
  const aftermath = latest.flatMap(consequence);
  const [hero, foe] = [portrait(folk(fight.member)), portrait(creature)];

  const prize = latest.find(({ event }) => event === 'code_stolen' || event === 'code_won');
  if (prize) {
    return {
      tone: fight.won ? 'gold' : 'bad',
      art: fight.won ? [foe, passing, hero] : [hero, passing, foe],
      headline: fight.won ? 'The code is won back!' : `The ${creature} steals the code!`,
      detail: [`${blow}.`, ...aftermath].join(' '),
    };
  }
  return {
    tone: fight.won ? 'good' : 'bad',
    art: h('span.clash', fight.won ? [hero, icon('sword'), foe] : [foe, icon('sword'), hero]),
    headline: blow,
    detail: aftermath.join(' '),
  };
}

/** @param {GameEvent} event */
function consequence(event) {
  switch (event.event) {
    case 'member_died':
      return `${memberName(event.member)} dies.`;
    case 'creature_died':
      return `The ${event.creature} dies.`;
    case 'code_picked_up':
      return `${memberName(event.member)} picks up the code.`;
    case 'turned_safe':
      return 'The labyrinth turns safe.';
    default:
      return [];
  }
}
