// The fixed facts of Fellowship of Code, for explaining a choice. The server gives them, and applies them.

import { labyrinthRules as rules } from '../../rules.js';
import { capital } from '../../ui/words.js';

export const MOUNT_API = rules.mount_api;
export const MAX_COMPANIONS = rules.max_companions;
export const FATAL_DAMAGE = rules.deadly_damage;
export const DAMAGE = { win: rules.winner_damage, loss: rules.loser_damage };

/** The chance, in percent, that a new cave holds a creature. */
export const OCCUPIED = rules.occupied_percent;

export const POWER = rules.power;

/** In brief, for the help dialog. */
export const RULES = [
  'Bring the code to Mount Api, in as few moves as you can. Some passages lead one way only.',
  'A creature in a cave means one fight. Each member shows their chance of winning it.',
  `Losing costs ${DAMAGE.loss} damage and winning costs ${DAMAGE.win}. At ${FATAL_DAMAGE}, a member or a creature dies. A quiet cave heals everyone by 1.`,
  'The hobbit and each elf have a special weapon, which kills outright and works once.',
  'A creature that wins steals the code. Leave its cave, come back and beat it to get the code again.',
  'Once a goblin, an orc and a troll have died, the labyrinth is safe: only a thief still fights.',
];

/** @param {string} kind */
export const oneOf = (kind) => `${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;

/**
 * `Dwarf 2`, for the member that is typed as `dwarf2`.
 * @param {string} id
 */
export function memberName(id) {
  return capital(id).replace(/\d+$/, ' $&');
}

/**
 * @param {QuestScene} scene
 * @param {number | null} cave
 */
export const visitTo = (scene, cave) => scene.visited.find((visit) => visit.cave === cave);
