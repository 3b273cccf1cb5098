// The size of the window, and the part of it that a phone's keyboard leaves in sight.

import { redraw } from '../app/state.js';

/** Below this there is no room for a column beside the game. The styles have the same figure. */
const narrow = matchMedia('(width < 60rem)');

export const isNarrow = () => narrow.matches;

export function followViewport() {
  narrow.addEventListener('change', redraw);
  const visible = window.visualViewport;
  if (!visible) return;
  // Safari lays its keyboard over the page, and does not make the page any shorter.
  const measure = () => {
    const { style } = document.documentElement;
    style.setProperty('--visible-top', `${visible.offsetTop}px`);
    style.setProperty('--visible-height', `${visible.height}px`);
  };
  measure();
  visible.addEventListener('resize', measure);
  visible.addEventListener('scroll', measure);
}
