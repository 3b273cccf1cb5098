// The map of Rivals: the whole labyrinth, its doors, the code, and every party.

import { COMPASS, eachExit } from '../../map/layout.js';
import { mapView } from '../../map/view.js';
import { h } from '../../ui/dom.js';
import { sprite } from '../../ui/figures.js';
import { count } from '../../ui/words.js';
import { occupant } from '../quest/chart.js';
import { oneOf } from '../quest/lore.js';
import { giveOrder } from './orders.js';
import { carrierOf, caveAt, myParty, partyName } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/** Rivals is decided by where everyone is, so its map shrinks further before it scrolls. */
const MIN_REMS = 2;

/** How far from a cave's centre the parties stand, when they cannot have it to themselves. */
const RIM = 27;
const MIDDLE = { dx: '0px', dy: '0px', size: 1 };

/** @param {RivalsTable} table */
export function chartView(table) {
  const { scene } = table;
  const { code, parties = [] } = scene;
  const mine = myParty(table);
  const map = mapView({
    label: `Map of ${count(scene.caves.length, 'cave')}. The code is in cave ${code.cave}.`,
    game: scene.game,
    isComplete: true,
    explored: outwardFromLair(scene),
    here: mine?.cave ?? code.cave,
    leastRems: MIN_REMS,
    cave(cave) {
      const { known, creature } = caveAt(scene, cave) ?? {};
      const way = mine && wayTo(mine, cave);
      const isCrowded = partiesIn(scene, cave).length > 1;
      const owner = parties.find(({ door }) => door === cave);
      return {
        name: String(cave),
        hidesName: isCrowded,
        goal: cave === code.cave,
        unknown: !known,
        content: [
          owner && doorway(owner.party),
          scene.forges.includes(cave) && forge(),
          occupant(known ? creature : undefined),
        ],
        pick: way && (() => giveOrder(table, way)),
      };
    },
    tokens: [
      ...parties.map((party) => ({
        key: party.party,
        cave: party.cave,
        content: pawn(table, party),
      })),
      { key: 'code', cave: code.cave, content: codeToken(scene) },
    ],
  });
  return h('div.land', map, inWords(scene));
}

/**
 * @param {RivalsScene} scene
 * @param {number} cave
 */
const partiesIn = ({ parties = [] }, cave) => parties.filter((party) => party.cave === cave);

/**
 * The layout places each cave beside one that it has placed already.
 * @param {RivalsScene} scene
 */
function outwardFromLair(scene) {
  const reached = new Set([scene.lair]);
  const caves = [];
  for (const cave of reached) {
    const exits = caveAt(scene, cave)?.exits ?? {};
    caves.push({ cave, exits });
    for (const [, next] of eachExit(exits)) reached.add(next);
  }
  return caves;
}

/**
 * What picking a cave orders. A party's own cave means staying, or delivering where it can.
 * @param {Party} party
 * @param {number} cave
 */
function wayTo({ ways, cave: here }, cave) {
  if (cave === here && ways.some(({ way }) => way === 'api')) return 'api';
  return ways.find((prospect) => prospect.cave === cave)?.way;
}

/**
 * The code is a token of its own, so that no crowd hides it, and it is seen to change hands.
 * @param {RivalsScene} scene
 */
function codeToken(scene) {
  const carrier = carrierOf(scene);
  const crowd = partiesIn(scene, scene.code.cave);
  // A fourth party stands where a creature's badge would, and must not seem to hold the code.
  if (!carrier && crowd.length > 3) return h('g.pawn', { vars: MIDDLE }, sprite('code', 32));
  const isHeld = carrier || scene.code.creature;
  const vars = carrier ? standpoint(scene, carrier) : MIDDLE;
  return h('g.pawn', { vars }, isHeld ? sprite('code', 36, 23, -25) : sprite('code', 44));
}

/**
 * An arch round the cave, so that it still shows when someone stands in it.
 * @param {string} letter
 */
function doorway(letter) {
  return h(
    `g.door.of-${letter}`,
    h('path', { d: 'M-36 36V0a36 36 0 0 1 72 0v36z' }),
    h('rect', { x: -44, y: 16, width: 28, height: 28, rx: 5 }),
    h('text', { x: -30, y: 30 }, letter),
  );
}

/** A square round the cave, with an anvil at its foot, so that no one in it hides that. */
const forge = () =>
  h(
    'g.forge',
    h('rect', { x: -36, y: -36, width: 72, height: 72, rx: 10 }),
    h('path', { d: 'M-22 24h44q-2 10-14 11v6l8 7h-32l8-7v-6h-6q-8-2-8-11z' }),
  );

/**
 * @param {RivalsTable} table
 * @param {Party} party
 */
function pawn(table, party) {
  const { scene, local } = table;
  const isMine = party === myParty(table);
  return h(
    `g.pawn.of-${party.party}`,
    { class: { dazed: party.dazed }, vars: standpoint(scene, party) },
    isMine && [h('circle.halo', { r: 31 }), local.given && pointer(local.given.way)],
    h('circle.body', { r: 25 }),
    h('text', party.party),
  );
}

/**
 * Parties share a cave's rim with each other, and leave its middle to a creature or the code.
 * @param {RivalsScene} scene
 * @param {Party} party
 */
function standpoint(scene, party) {
  const { code } = scene;
  const crowd = partiesIn(scene, party.cave);
  const isTaken =
    caveAt(scene, party.cave)?.creature?.alive || (code.cave === party.cave && !code.party);
  if (crowd.length === 1 && !isTaken) return MIDDLE;
  // From the upper left, and round by the bottom, which keeps the upper right for the code.
  const angle =
    Math.PI * (1.15 - (2 * crowd.indexOf(party)) / Math.max(crowd.length, isTaken ? 4 : 2));
  const along = (/** @type {number} */ share) => `${Math.round(share * RIM)}px`;
  return {
    dx: along(Math.cos(angle)),
    dy: along(Math.sin(angle)),
    size: crowd.length > 3 ? 0.66 : 0.8,
  };
}

/**
 * Shows a player the way that they have ordered.
 * @param {Way} way
 */
function pointer(way) {
  if (way === 'stay' || way === 'api') return null;
  const { x, y } = COMPASS[way];
  return h('path.pointer', {
    d: 'M36-16 60 0 36 16z',
    transform: `matrix(${x} ${y} ${-y} ${x} 0 0)`,
  });
}

/**
 * The same map, for a screen reader.
 * @param {RivalsScene} scene
 */
function inWords(scene) {
  const { code, parties = [] } = scene;
  const caves = scene.caves.map(({ cave, exits, known, creature }) => {
    const holds = [
      !known && 'unknown',
      creature?.alive && oneOf(creature.kind),
      scene.forges.includes(cave) && 'a forge',
      code.cave === cave && 'the code',
      ...parties.flatMap((party) => [
        party.cave === cave && partyName(scene, party.party),
        party.door === cave && `the door of ${partyName(scene, party.party)}`,
      ]),
    ];
    const ways = eachExit(exits).map(([way, to]) => `${way} to ${to}`);
    const words = holds.filter(Boolean).join(', ') || 'empty';
    return h('li', { key: cave }, `Cave ${cave}: ${words}. Exits: ${ways.join(', ')}.`);
  });
  return h('ul.spoken', { 'aria-label': 'Caves' }, caves);
}
