// Before a quest sets out: picking companions, and waiting for friends to take their seats.

import { play } from '../../app/actions.js';
import { watchLink } from '../../app/routes.js';
import { redraw, state } from '../../app/state.js';
import { invitation, leaveButton, linkField, nameOrJoinView } from '../../dialogs/invitation.js';
import { button, segments } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { capital, nameList } from '../../ui/words.js';
import { whatNext } from '../endings.js';
import { question } from '../parts.js';
import { voteBadge } from './crowd.js';
import { ENDINGS } from './encounter.js';
import { MAX_COMPANIONS, POWER } from './lore.js';
import { isAsked } from './turn.js';

/** @import { Notes, QuestTable } from './index.js' */

/** @type {[Notes['companions'][0], string][]} */
const CHOICES = [
  ['elf', 'Elf'],
  ['dwarf', 'Dwarf'],
  ['none', 'No one'],
];

const JOURNEY = /** @type {const} */ (['code', 'goblin', 'orc', 'troll', 'mountain']);

const WORDS = {
  alone: [
    'Who goes with the hobbit?',
    'Carry the code through the caves to Mount Api. Dwarves fight best, but a weapon wins one fight outright.',
  ],
  shared: [
    'Gather your Fellowship',
    'Each player takes one member. Companions can fill the seats that are left.',
  ],
};

/** @param {Folk} folk */
export const traits = (folk) => `Power ${POWER[folk]}, ${folk === 'dwarf' ? 'no' : 'one'} weapon`;

/** @param {QuestTable} table */
export function musterView(table) {
  const { scene, local } = table;
  if (scene.phase === 'over') {
    return h(
      'div.muster',
      question(ENDINGS[scene.summary?.outcome ?? 'resigned']),
      whatNext(table),
    );
  }

  const isGathering = scene.phase === 'wait';
  const mine = isAsked(table);
  const hobbit = card('hobbit', h('small', 'Carries the code'));
  const seated = scene.seats?.map(seatCard) ?? [hobbit];
  const free = [...Array(MAX_COMPANIONS).keys()].slice(seated.length - 1);
  const unseated = free.map((slot) => (mine ? slotCard(local, slot) : card('none', null)));
  const picked = free.map((slot) => local.companions[slot]).filter((folk) => folk !== 'none');
  const setOut = () => play(isGathering ? `start ${picked.join(' ')}` : picked.join(' ') || 'none');

  const [asked, lead] = isGathering ? WORDS.shared : WORDS.alone;
  const awaited = nameList(scene.turn.length > 0 ? scene.turn : scene.players, 2);
  return h(
    'div.muster',
    !isGathering &&
      h(
        'div.journey',
        JOURNEY.map((name, n) => [n > 0 && h('i'), figure(name)]),
      ),
    question(mine || scene.crowd ? asked : `Waiting for ${awaited} to set out`),
    h('p.lead', scene.caution ?? lead),
    (mine || !scene.crowd) && h('ul.party', { 'aria-label': 'The party' }, seated, unseated),
    mine && button(scene.crowd ? 'Vote for this party' : 'Set out', setOut, { primary: true }),
    partyVotes(table),
    table.openVote?.held && holdView(table),
    isGathering && [
      nameOrJoinView(scene.game, table.role === 'player'),
      invitation(scene.game, table.role === 'player'),
      table.role === 'player' && leaveButton('Leave the Fellowship'),
    ],
  );
}

/** @param {QuestTable} table */
function holdView({ scene, isOpenedHere }) {
  const isBigScreen = state.route.to === 'screen';
  if (!isOpenedHere && !isBigScreen) return h('small', 'The vote stays open while others join.');
  return h(
    'div.invitation',
    !isBigScreen && linkField('Others vote with this link', watchLink(scene.game)),
    button('Everyone is here', () => play('hold off')),
  );
}

/**
 * The parties that have votes, each a button to add one more.
 * @param {QuestTable} table
 */
function partyVotes(table) {
  const parties = table.openVote?.votes.map(({ move }) => move).sort();
  const buttons = parties?.map((party) =>
    h(
      'button.button',
      { key: party, type: 'button', disabled: !isAsked(table), onclick: () => play(party) },
      party,
      voteBadge(table, party),
    ),
  );
  return buttons && h('div.buttons.parties', buttons);
}

/**
 * @param {Folk | 'none'} folk
 * @param {Content} below
 */
function card(folk, below) {
  const about =
    folk === 'none'
      ? [h('span.portrait.nobody'), h('strong', 'Empty'), h('small', 'A free seat')]
      : [portrait(folk), h('strong', capital(folk)), h('small', traits(folk))];
  return h('li.card', about, below);
}

/** @param {Seat} seat */
function seatCard({ player, folk, present }) {
  return card(folk ?? 'none', h('small.player', h('bdi', player), !present && ' (away)'));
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
