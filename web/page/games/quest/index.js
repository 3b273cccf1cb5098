// Fellowship of Code.

import { play } from '../../app/actions.js';
import { spoken } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { count } from '../../ui/words.js';
import { ARROWS, askForHint, factList, memberForKey } from '../parts.js';
import { chartView } from './chart.js';
import { watchersBar } from './crowd.js';
import { encounterView } from './encounter.js';
import { RULES } from './lore.js';
import { momentOf } from './moments.js';
import { musterView } from './muster.js';
import { partyView } from './party.js';
import { isAsked } from './turn.js';

/**
 * @typedef {object} Notes
 * @property {Map<number, Exits>} exits A scene has only those of the party's cave.
 * @property {('elf' | 'dwarf' | 'none')[]} companions As picked so far.
 */
/** @typedef {Table<QuestScene, Notes>} QuestTable */

/** @type {CourseGame<QuestScene, Notes>} */
export const quest = {
  title: 'Fellowship of Code',
  pitch: 'Lead a party through the caves, and bring the secret code to the wizard on Mount Api.',
  ground: 'labyrinth',
  unit: 'move',
  shared: true,

  keys: [
    ['← ↑ → ↓', 'Take a passage'],
    ['G', 'Go on to a fight or a choice'],
    ['B', 'Go back the way you came'],
    ['1 to 4', 'Send that member to fight'],
    ['Shift + 1 to 4', 'Use that member’s weapon'],
    ['H', 'Hint'],
  ],

  art: () => h('span.cast', portrait('elf'), portrait('hobbit'), portrait('dwarf')),
  rules: RULES,
  moment: momentOf,
  footer: watchersBar,

  describe: ({ caves = 0, win_rate: rate }) =>
    count(caves, 'cave') + (typeof rate === 'number' ? ` · ${difficulty(rate)}` : ''),

  begin: () => ({ exits: new Map(), companions: ['elf', 'dwarf', 'dwarf'] }),

  learn({ local }, message) {
    if (message.type === 'info' && message.topic === 'map') {
      message.caves.forEach(({ cave, exits }) => local.exits.set(cave, exits));
    } else if (message.type === 'scene' && message.kind === 'quest' && message.cave) {
      if (!local.exits.has(message.cave)) local.exits.set(message.cave, message.exits);
    }
  },

  missing: ({ scene, local }) =>
    scene.visited.every(({ cave }) => local.exits.has(cave)) ? null : 'map',

  stage(table) {
    if (table.scene.party.length === 0) return musterView(table);
    return h(
      'div.quest',
      { class: { fighting: table.scene.phase === 'fight', ended: table.scene.summary } },
      chartView(table),
      encounterView(table),
      partyView(table),
    );
  },

  facts({ scene }) {
    if (scene.party.length === 0) return null;
    const foes = scene.left_to_kill.map((kind) => [figure(kind), spoken(`${kind} `)]);
    return factList([
      ['Moves', scene.moves],
      ['Caves', scene.visited.length],
      scene.safe ? ['Labyrinth', 'Safe'] : ['Kill to make safe', foes],
    ]);
  },

  press(table, key, event) {
    const line = isAsked(table) && lineFor(table.scene, key, event);
    if (!line || event.repeat) return Boolean(line);
    if (line === 'hint') askForHint(table);
    else play(line);
    return true;
  },
};

/** @param {number} winRate */
function difficulty(winRate) {
  if (winRate >= 90) return 'easy';
  return winRate >= 50 ? 'normal' : 'hard';
}

/**
 * @param {QuestScene} scene
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function lineFor({ options, party, back, onward, crowd }, key, event) {
  if (!options) return null;
  if (key === 'h') return crowd ? null : 'hint';
  if (key === 'g') return onward && !crowd ? 'go' : null;
  if (key === 'b') return back ?? null;
  const member = memberForKey(party, key, event);
  const line = member ? `${member.id}${event.shiftKey ? ' weapon' : ''}` : ARROWS[key];
  return options.includes(line) ? line : null;
}
