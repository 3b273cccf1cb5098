// Homework, and the way to the screens of a class, which only hosts and pupils download.

import { loadModule } from './later.js';
import { state } from './state.js';

/** @type {typeof import('../class/index.js') | null} */
export let classScreens = null;

export async function loadClassScreens() {
  classScreens ??= await loadModule(import('../class/index.js'));
  return classScreens;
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
