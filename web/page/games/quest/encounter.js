// What the party faces now: a creature, a choice of ways, or the end of the quest.

import { play } from '../../app/actions.js';
import { allowsHelp, homeworkOf } from '../../app/classes.js';
import { eachExit } from '../../map/layout.js';
import { button, once } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { capital, count, nameList } from '../../ui/words.js';
import { reviewButton, whatNext } from '../endings.js';
import { askForHint, question, walls } from '../parts.js';
import { voteBadge } from './crowd.js';
import { MOUNT_API, OCCUPIED, POWER, memberName, oneOf, visitTo } from './lore.js';
import { codeBadge, damageView } from './party.js';
import { mayPlay, mayVote } from './turn.js';

/** @import { QuestTable } from './index.js' */

export const ENDINGS = {
  delivered: 'The code is delivered!',
  fallen: 'The Fellowship has fallen',
  stranded: 'The Fellowship is stranded',
  resigned: 'The quest was given up',
  out_of_time: 'Out of time',
  removed: 'Removed from the race',
};

/** @param {QuestTable} table */
export function encounterView(table) {
  const { scene } = table;
  if (scene.summary) return h('div.encounter', ending(table, scene.summary));
  const creature = scene.phase === 'fight' && visitTo(scene, scene.cave)?.creature;
  return h('div.encounter', creature ? fight(table, creature) : ways(table));
}

/**
 * @param {QuestTable} table
 * @param {string[]} words
 */
function headline(table, ...words) {
  const { scene } = table;
  const cost = homeworkOf(scene) ? ' earns no mark' : scene.ranked && ' unranks';
  const label = ['Hint', cost && h('small', cost)];
  const hint = button(label, () => askForHint(table), { icon: 'hint', disabled: !table.isMyTurn });
  const mayGo = scene.onward && table.isMyTurn && mayPlay(table, scene.onward);
  const go = mayGo && button('Go on', () => play('go'), { primary: true });
  return h(
    'div.headline',
    question(words),
    go,
    table.role === 'player' && allowsHelp(scene) && hint,
  );
}

/** @param {QuestScene} scene */
const settingView = ({ description }) => h('p.setting', { 'aria-live': 'polite' }, description);

/**
 * @param {QuestTable} table
 * @param {string} toMe
 * @param {string} toOthers
 */
function ask(table, toMe, toOthers) {
  if (table.isMyTurn) return toMe;
  if (table.openVote) return mayVote(table) ? `${toMe} Tap to vote.` : toMe;
  const { turn } = table.scene;
  return table.role === 'replay' || turn.length === 0 ? '' : `${nameList(turn, 2)} to ${toOthers}.`;
}

/**
 * @param {QuestTable} table
 * @param {Creature} creature
 */
function fight(table, { kind, damage }) {
  const { code, cave, loss_strands: strands } = table.scene;
  const isThief = code?.cave === cave;
  const stakes = isThief
    ? 'Win, and the code is back.'
    : code?.member && 'Lose, and it steals the code.';
  return [
    headline(table, `${capital(oneOf(kind))} attacks. `, ask(table, 'Who fights?', 'fight')),
    settingView(table.scene),
    h(
      'div.foe',
      { key: String(cave) },
      h('div.face', portrait(kind), isThief && codeBadge('Has the code')),
      h(
        'div',
        h('p', h('strong', capital(kind)), h('small', ` Power ${POWER[kind]}`)),
        damageView(damage),
        strands ? h('small.risk', 'Lose, and the quest is stranded.') : h('small', stakes),
      ),
    ),
  ];
}

/** @param {QuestTable} table */
function ways(table) {
  const { scene, hint } = table;
  const buttons = eachExit(scene.exits).map(([direction, cave]) =>
    h(
      `button.button.way.${direction}`,
      {
        key: `${scene.moves} ${direction}`,
        type: 'button',
        vars: { way: direction },
        class: { goal: cave === MOUNT_API && scene.code?.member, hinted: hint?.move === direction },
        disabled: !mayPlay(table, direction),
        onclick: once(() => play(direction)),
      },
      icon(direction),
      h(
        'span',
        h('b', capital(direction)),
        cave === MOUNT_API ? ' Mount Api ' : ` cave ${cave} `,
        h('small', prospect(scene, cave)),
      ),
      voteBadge(table, direction),
    ),
  );
  return [
    headline(table, `Cave ${scene.cave}. `, ask(table, 'Which way?', 'lead')),
    settingView(scene),
    h('small.risk.caution', scene.caution),
    h('div.ways', buttons, walls(Object.keys(scene.exits))),
  ];
}

/**
 * What entering a cave will bring, as far as is known.
 * @param {QuestScene} scene
 * @param {number} cave
 */
function prospect(scene, cave) {
  if (cave === MOUNT_API) return scene.code?.member ? 'Deliver the code' : 'Needs the code';
  const visit = visitTo(scene, cave);
  if (!visit) return scene.safe ? 'New, and empty' : `New: ${OCCUPIED}% a fight`;
  const { creature } = visit;
  if (!creature?.alive) return 'Quiet: a rest';
  if (scene.code?.cave === cave) return `${capital(creature.kind)} with the code`;
  return scene.safe ? `${capital(creature.kind)}, in hiding` : `${capital(creature.kind)}: a fight`;
}

/**
 * @param {QuestTable} table
 * @param {Summary} summary
 */
function ending(table, { outcome, deliverer, changes, fights, wins }) {
  const sentences = [
    deliverer &&
      `${memberName(deliverer)} brought it to the wizard in ${count(table.scene.moves, 'move')}.`,
    outcome === 'stranded' && 'No route can bring the code to Mount Api.',
    table.scene.epilogue,
    fights > 0 && `Won ${wins} of ${count(fights, 'fight')}.`,
    changes > 0 && `The code changed hands ${count(changes, 'time')}.`,
  ];
  return [
    question(ENDINGS[outcome]),
    h(
      'div.foe',
      portrait(outcome === 'delivered' ? 'wizard' : 'skull'),
      h('p', sentences.filter(Boolean).join(' ')),
    ),
    whatNext(table, reviewButton(table)),
  ];
}
