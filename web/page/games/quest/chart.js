// The quest's map: what lies in each cave, and where the party stands.

import { play } from '../../app/actions.js';
import { eachExit } from '../../map/layout.js';
import { mapView } from '../../map/view.js';
import { h } from '../../ui/dom.js';
import { sprite } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { count } from '../../ui/words.js';
import { MOUNT_API, oneOf, visitTo } from './lore.js';
import { mayPlay } from './turn.js';

/** @import { QuestTable } from './index.js' */

/** @param {QuestTable} table */
export function chartView(table) {
  const { scene, local } = table;
  const explored = scene.visited.map(({ cave }) => ({ cave, exits: local.exits.get(cave) ?? {} }));
  const here = (scene.summary?.outcome === 'delivered' ? MOUNT_API : scene.cave) ?? 0;
  const ways = eachExit(scene.exits).filter(([way]) => mayPlay(table, way));
  const creatures = new Map(scene.visited.map(({ cave, creature }) => [cave, creature]));

  const map = mapView({
    label: `Map of ${count(explored.length, 'explored cave')}. The party is at ${placeName(here)}.`,
    game: scene.game,
    explored,
    here,
    cave(cave) {
      const way = ways.find(([, to]) => to === cave)?.[0];
      return {
        name: cave === MOUNT_API ? 'Api' : String(cave),
        goal: cave === MOUNT_API,
        content: [
          cave === MOUNT_API ? sprite('mountain', 44, 0, -3) : occupant(creatures.get(cave)),
          scene.code?.cave === cave && sprite('code', 24, 22, -21),
        ],
        pick: way && (() => play(way)),
      };
    },
    tokens: [{ key: 'party', cave: here, content: partyToken(scene, here) }],
  });
  const reason = table.hint?.reason ?? (table.role === 'watcher' && table.reason);
  const advice = h('p.advice', { role: 'status' }, reason && [icon('hint'), reason]);
  return h('div.land', map, advice, inWords(table));
}

/** @param {number} cave */
const placeName = (cave) => (cave === MOUNT_API ? 'Mount Api' : `cave ${cave}`);

/** @param {Creature | null | undefined} creature Undefined until the cave is entered. */
export function occupant(creature) {
  if (creature === undefined) return h('text.mystery', '?');
  if (!creature) return null;
  return creature.alive ? h('g.inside', sprite(creature.kind, 52, 0, 3)) : sprite('skull', 26);
}

/**
 * The code's bearer stands for the party, and steps aside in a cave that has something to show.
 * @param {QuestScene} scene
 * @param {number} here
 */
function partyToken(scene, here) {
  const living = scene.party.filter(({ alive }) => alive);
  const bearer = living.find(({ id }) => id === scene.code?.member);
  const aside = here === MOUNT_API || visitTo(scene, here)?.creature?.alive;
  const face = (bearer ?? living[0])?.kind;
  return h(
    'g.walker',
    { class: { aside } },
    h('circle', { r: 27 }),
    face ? h('g.inside', sprite(face, 50, 0, 2)) : sprite('skull', 34),
    bearer && sprite('code', 22, 21, -20),
  );
}

/**
 * The same map, for a screen reader.
 * @param {QuestTable} table
 */
function inWords({ scene, local }) {
  const caves = scene.visited.map(({ cave, creature }) => {
    const holds = creature ? oneOf(`${creature.alive ? '' : 'dead '}${creature.kind}`) : 'empty';
    const code = scene.code?.cave === cave ? ', with the code' : '';
    const exits = eachExit(local.exits.get(cave) ?? {}).map(
      ([way, to]) => `${way} to ${placeName(to)}`,
    );
    return h(
      'li',
      { key: cave },
      `Cave ${cave}: ${holds}${code}. Exits: ${exits.join(', ') || 'none'}.`,
    );
  });
  return h('ul.spoken', { 'aria-label': 'Explored caves' }, caves);
}
