// Before a quest sets out: picking companions, and waiting for friends to take their seats.

import { isMyTurn, play } from '../../app/actions.js';
import { redraw } from '../../app/state.js';
import { invitation } from '../../screens/invitation.js';
import { button, segments } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { capital, nameList } from '../../ui/words.js';
import { question, whatNext } from '../parts.js';
import { ENDINGS } from './encounter.js';
import { MOST_COMPANIONS, POWER } from './lore.js';

/** @import { Notes, QuestTable } from './index.js' */

/** @type {[Notes['companions'][0], string][]} */
const CHOICES = [
  ['elf', 'Elf'],
  ['dwarf', 'Dwarf'],
  ['none', 'No one'],
];

/** @param {Folk} folk */
export const traits = (folk) => `Power ${POWER[folk]}, ${folk === 'dwarf' ? 'no' : 'one'} weapon`;

/** @param {QuestTable} table */
export function musterView(table) {
  const { scene, local } = table;
  if (scene.phase === 'over')
    return h('div.muster', null, question(ENDINGS.resigned), whatNext(table, false));

  const isGathering = scene.phase === 'wait';
  const mine = isMyTurn(table);
  const seated = scene.seats?.map(seatCard) ?? [
    card('hobbit', h('small', null, 'Carries the code')),
  ];
  const free = [...Array(MOST_COMPANIONS).keys()].slice(seated.length - 1);
  const picked = free.map((slot) => local.companions[slot]).filter((folk) => folk !== 'none');
  const setOut = () => play(isGathering ? `start ${picked.join(' ')}` : picked.join(' ') || 'none');

  return h(
    'div.muster',
    null,
    h(
      'div.journey',
      null,
      figure('code'),
      h('i'),
      figure('goblin'),
      h('i'),
      figure('orc'),
      h('i'),
      figure('troll'),
      h('i'),
      figure('mountain'),
    ),
    question(
      mine
        ? isGathering
          ? 'Gather your Fellowship'
          : 'Who goes with the hobbit?'
        : `Waiting for ${nameList(scene.turn.length ? scene.turn : scene.players, 2)} to set out`,
    ),
    h(
      'p.lead',
      null,
      isGathering
        ? 'Each player takes one member. Companions can fill the seats that are left.'
        : 'Carry the code through the caves to Mount Api. Dwarves fight best, but a weapon wins one fight outright.',
    ),
    h(
      'ul.party',
      { 'aria-label': 'The party' },
      seated,
      free.map((slot) => (mine ? slotCard(local, slot) : card('none', null))),
    ),
    mine && button('Set out', setOut, { primary: true }),
    isGathering && invitation(scene.game, table.role === 'player'),
  );
}

/**
 * @param {Folk | 'none'} folk
 * @param {Content} below
 */
function card(folk, below) {
  const about =
    folk === 'none'
      ? [h('span.portrait.nobody'), h('strong', null, 'Empty'), h('small', null, 'A free seat')]
      : [portrait(folk), h('strong', null, capital(folk)), h('small', null, traits(folk))];
  return h('li.card', null, about, below);
}

/** @param {Seat} seat */
function seatCard({ player, folk, present }) {
  return card(folk, h('small.player', null, h('bdi', null, player), !present && ' (away)'));
}

/**
 * @param {Notes} notes
 * @param {number} slot
 */
function slotCard({ companions }, slot) {
  const picker = segments(`Companion ${slot + 1}`, CHOICES, companions[slot], (folk) => {
    companions[slot] = folk;
    redraw();
  });
  return card(companions[slot], picker);
}
