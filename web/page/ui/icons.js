// Line icons, on a grid of 24. They are decoration: whatever holds one says what it means.

import { h } from './dom.js';

const PATHS = {
  north: 'M12 20V5M6 11l6-6 6 6',
  east: 'M4 12h15M13 6l6 6-6 6',
  south: 'M12 4v15M6 13l6 6 6-6',
  west: 'M20 12H5M11 6l-6 6 6 6',
  first: 'M6 6v12M18 6l-7 6 7 6',
  back: 'M15 6l-7 6 7 6',
  forward: 'M9 6l7 6-7 6',
  last: 'M18 6v12M6 6l7 6-7 6',
  play: 'M8 5v14l11-7z',
  pause: 'M9 5v14M15 5v14',
  close: 'M6 6l12 12M18 6 6 18',
  tick: 'M4 13l5 5L20 7',
  undo: 'M8 4 4 9l4 5M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  restart: 'M19.5 13A7.5 7.5 0 1 1 17 7l2.5 2M20 4v5.5h-5.5',
  hint: 'M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 21h4',
  link: 'M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11',
  help: 'M8 8.5a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 19.5v.1',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  eye: 'M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM12 9.5a2.5 2.5 0 1 0 .01 0',
  person: 'M12 4a4 4 0 1 0 .01 0M4.5 20.5a7.5 6 0 0 1 15 0',
  people:
    'M9 5a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 5.5 0 0 1 13 0M16 5.5a3.3 3.3 0 0 1 0 6M18.5 15q3 1.5 3 5',
  cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5.5M17 6h3.5q0 5-4 5.5M12 15v5M8 20h8',
  day: 'M4 6h16v14H4zM4 11h16M8 3v5M16 3v5',
  sword: 'M20 4h-4.5L8 13l3 3 9-7.5zM6 11.5 12.5 18M9 15l-4.5 4.5',
  warning: 'M12 4 2.5 20h19zM12 10v4.5M12 17.3v.1',
  expand: 'M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5',
  talk: 'M4 5h16v11H10l-5 4v-4H4z',
  more: 'M4 7h16M4 12h16M4 17h16',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  target: 'M12 6a6 6 0 1 0 .01 0M12 2v5M12 17v5M2 12h5M17 12h5',
  screen: 'M3 5h18v11H3zM12 16v4M8 20h8',
  send: 'M5 12 3 4l18 8-18 8zM5 12h7',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const props = { viewBox: '0 0 24 24', 'aria-hidden': 'true' };
  return h('svg.icon', props, h('path', { d: PATHS[name] }));
}
