// The fixed facts of Fellowship of Code, for explaining a choice. The server alone applies them.

export const MOUNT_API = 100;
export const MAX_COMPANIONS = 3;
export const FATAL_DAMAGE = 10;
export const DAMAGE = { win: 1, loss: 4 };

/** The chance, in percent, that a new cave holds a creature. */
export const OCCUPIED = 75;

export const POWER = { hobbit: 3, elf: 5, dwarf: 7, goblin: 3, orc: 5, troll: 9 };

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
