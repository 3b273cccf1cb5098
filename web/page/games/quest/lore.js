// The fixed facts of Fellowship of Code, for explaining a choice. The server gives them, and applies them.

import { labyrinthRules as rules } from '../../rules.js';

export const MOUNT_API = rules.mount_api;
export const MAX_COMPANIONS = rules.max_companions;
export const FATAL_DAMAGE = rules.deadly_damage;
export const DAMAGE = { win: rules.winner_damage, loss: rules.loser_damage };

/** The chance, in percent, that a new cave holds a creature. */
export const OCCUPIED = rules.occupied_percent;

export const POWER = rules.power;

/** @param {string} kind */
export const oneOf = (kind) => `${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;

/**
 * `Dwarf 2`, for the member that is typed as `dwarf2`.
 * @param {string} id
 */
export function memberName(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replace(/\d+$/, ' $&');
}

/**
 * @param {QuestScene} scene
 * @param {number | null} cave
 */
export const visitTo = (scene, cave) => scene.visited.find((visit) => visit.cave === cave);
