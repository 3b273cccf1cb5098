// Choices that belong to this browser, not to the player.

import { redraw } from './state.js';
import { read, write } from './storage.js';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** @type {{theme: 'auto' | 'light' | 'dark', shortcuts: boolean, level: PartyLevel}} */
export const preferences = {
  theme: 'auto',
  shortcuts: true,
  level: 'normal',
  ...read('browser', 'preferences'),
};

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  write('browser', 'preferences', Object.assign(preferences, changes));
  applyTheme();
  redraw();
}

export function followTheme() {
  applyTheme();
  systemIsDark.addEventListener('change', applyTheme);
}

function applyTheme() {
  const system = systemIsDark.matches ? 'dark' : 'light';
  document.documentElement.dataset.theme =
    preferences.theme === 'auto' ? system : preferences.theme;
}
