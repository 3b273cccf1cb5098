// Parts of the page that few people use, and that are fetched only when they do.

import { toast } from './state.js';

/**
 * Gives null, and says so, if the module cannot be fetched.
 * @template T
 * @param {Promise<T>} module
 */
export async function loadModule(module) {
  try {
    return await module;
  } catch {
    toast('A part of the page did not arrive. Reload it.');
    return null;
  }
}

/** @param {Kind} kind */
export async function openGather(kind) {
  if (kind === 'rivals') (await loadModule(import('../dialogs/rivals.js')))?.openRivals();
  else (await loadModule(import('../dialogs/gather.js')))?.openGather(kind);
}

/** @param {number} id */
export async function openRacers(id) {
  (await loadModule(import('../race/racers.js')))?.openRacers(id);
}

export async function openRaces() {
  (await loadModule(import('../race/list.js')))?.openRaces();
}

export async function openSubmit() {
  (await loadModule(import('../dialogs/submit.js')))?.openSubmit();
}

/** @param {Kind} kind */
export async function loadReviewView(kind) {
  if (kind === 'zero') return (await loadModule(import('../games/zero/review.js')))?.reviewView;
  return (await loadModule(import('../games/quest/review.js')))?.reviewView;
}
