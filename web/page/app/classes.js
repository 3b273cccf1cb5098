// Homework, and the way to what few download: the screens of a class, and handing in a file.

import { state, toast } from './state.js';

/** @type {typeof import('../class/index.js') | null} */
export let classScreens = null;

/**
 * @template T
 * @param {Promise<T>} module
 */
async function arrived(module) {
  try {
    return await module;
  } catch {
    toast('A part of the page did not arrive. Reload it.');
    return null;
  }
}

export async function loadClassScreens() {
  classScreens ??= await arrived(import('../class/index.js'));
  return classScreens;
}

export async function openSubmit() {
  (await arrived(import('../dialogs/submit.js')))?.openSubmit();
}

/** @param {Send} send */
export async function loadHomework(send) {
  if (state.me.account) await send('homework');
  if (state.homework?.host || isPupil()) await loadClassScreens();
}

export const isPupil = () => Boolean(state.homework?.classes.length);

/** @param {{assignment?: number}} scene */
export const homeworkOf = ({ assignment }) =>
  state.homework?.assignments.find(({ id, task }) => id === assignment && task === 'solve');

/**
 * Whether a hint, an undo or a review is on offer.
 * @param {Scene} scene
 */
export const allowsHelp = (scene) => !scene.race && homeworkOf(scene)?.past_due !== false;
