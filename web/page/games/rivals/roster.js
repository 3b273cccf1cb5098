// Every party at a glance: its members, how near it is to winning, and whether it has ordered.

import { botMark, spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { capital, count } from '../../ui/words.js';
import { memberName } from '../quest/lore.js';
import { crest, distance, myParty, partyName } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/** @param {RivalsTable} table */
export function rosterView(table) {
  const parties = table.scene.parties?.map((party) => partyView(table, party));
  return h('ul.roster', { 'aria-label': 'The parties' }, parties);
}

/**
 * @param {RivalsTable} table
 * @param {Party} party
 */
function partyView(table, party) {
  const { scene } = table;
  const carries = scene.code.party === party.party;
  const goal = carries ? distance(party.to_door, 'home') : distance(party.to_code, 'the code');
  return h(
    'li',
    { key: party.party, class: { carries } },
    h(
      'p',
      crest(party.party),
      ' ',
      h('b', party === myParty(table) ? 'You' : partyName(scene, party.party)),
      botMark(party),
      ' ',
      carries && [figure('code'), spoken('has the code, ')],
      statusTag(table, party),
    ),
    h('div.members', party.members.map(memberView)),
    h('small', scene.summary ? tally(party) : capital(goal)),
  );
}

/** @param {Party} party */
const tally = ({ carried, wins }) => [
  h('div', `Had the code for ${count(carried, 'round')}`),
  h('div', `Won ${count(wins, 'fight')}`),
];

/**
 * @param {RivalsTable} table
 * @param {Party} party
 */
function statusTag({ scene, role }, { dazed, player, away, ordered, level }) {
  if (scene.summary) return null;
  if (dazed) return h('span.tag.live', 'Dazed');
  if (level && level !== 'normal') return h('span.tag', capital(level));
  if (!player || role === 'replay') return null;
  if (ordered) return h('span.tag.ready', 'Ready');
  return h('span.tag', away || !scene.turn.includes(player) ? 'Away' : 'Thinking');
}

/** @param {Member} member */
function memberView({ id, kind, alive, damage, weapon }) {
  const health = alive ? `damage ${damage}${weapon ? ', armed' : ''}` : 'dead';
  const title = `${memberName(id)}: ${health}`;
  return h(
    'span',
    { key: id, role: 'img', 'aria-label': title, title },
    portrait(alive ? kind : 'skull'),
    alive && weapon && icon('sword'),
    alive && damage > 0 && h('i', damage),
  );
}
