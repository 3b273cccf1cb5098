// Parts of the page that few people use, and that are fetched only when they do.

import { toast } from './state.js';

/**
 * @template T
 * @param {Promise<T>} module
 */
export async function arrived(module) {
  try {
    return await module;
  } catch {
    toast('A part of the page did not arrive. Reload it.');
    return null;
  }
}

/** @param {Kind} kind */
export async function openGather(kind) {
  if (kind === 'rivals') (await arrived(import('../dialogs/rivals.js')))?.openRivals();
  else (await arrived(import('../dialogs/gather.js')))?.openGather(kind);
}

/** @param {number} id */
export async function openRacers(id) {
  (await arrived(import('../race/racers.js')))?.openRacers(id);
}

export async function openRaces() {
  (await arrived(import('../race/list.js')))?.openRaces();
}

export async function openSubmit() {
  (await arrived(import('../dialogs/submit.js')))?.openSubmit();
}
