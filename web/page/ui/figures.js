// The cast and their props, each drawn back to front on a square of 64.

import { h } from './dom.js';

/** @typedef {[colour: string, path: string, strokeWidth?: number]} Shape Filled, unless stroked. */

const INK = '#2a2230';
const SKIN = '#f3c9a2';
const BONE = '#f7f1df';
const STEEL = '#aab4c0';
const GOLD = '#f6c445';

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/**
 * Two discs, one each side of the middle.
 * @type {(apart: number, y: number, r: number) => string}
 */
const pair = (apart, y, r) => disc(32 - apart, y, r) + disc(32 + apart, y, r);

/** @satisfies {Record<string, Shape[]>} */
const FIGURES = {
  hobbit: [
    ['#4f8f45', 'M13 64c0-11 8-16 19-16s19 5 19 16z'],
    [BONE, 'M25 49h14l-7 13z'],
    ['#e8b48a', pair(15, 37, 4)],
    [SKIN, disc(32, 36, 15)],
    ['#8a5529', pair(13, 28, 5) + pair(9, 22, 6.5) + disc(32, 20, 7.5)],
    ['#ee9f8a', pair(9, 41, 2.8)],
    [INK, pair(5.5, 36, 1.8)],
    [INK, 'M28 42.5q4 4 8 0', 1.6],
  ],
  elf: [
    ['#e2b94f', 'M17 26c0-13 6-20 15-20s15 7 15 20l3 29H14z'],
    ['#25878c', 'M12 64c1-10 9-15 20-15s19 5 20 15z'],
    ['#e8b48a', 'M22 27 4 17c2 11 8 18 18 20zM42 27l18-10c-2 11-8 18-18 20zM28 42h8v8l-4 5-4-5z'],
    [SKIN, 'M20 22c0-6 5-10 12-10s12 4 12 10v10c0 8-7 14-12 14s-12-6-12-14z'],
    ['#f2d479', 'M18 29C17 14 23 7 32 7s15 7 14 22c-6-3-11-8-14-14-3 6-8 11-14 14z'],
    ['#25878c', 'M32 18l2.5 3.5L32 25l-2.5-3.5z'],
    [INK, pair(5.5, 31.5, 1.7)],
    [INK, 'M29 39q3 2 6 0', 1.5],
  ],
  dwarf: [
    ['#4a5f8f', 'M4 64c0-14 10-21 28-21s28 7 28 21z'],
    [SKIN, 'M17 24h30v18H17z'],
    ['#c75a26', 'M15 29h4q1 8 13 8t13-8h4c3 15-3 27-17 34C18 56 12 44 15 29z'],
    ['#e57f3f', 'M32 36c-6-1-12 2-14 10 6 0 11-2 14-5 3 3 8 5 14 5-2-8-8-11-14-10z'],
    ['#e59b7a', disc(32, 35, 4)],
    [STEEL, 'M15 24C15 13 22 7 32 7s17 6 17 17z'],
    ['#76828f', 'M13 21h38v6H13zM29.5 5h5v17h-5z'],
    [GOLD, pair(14, 24, 1.3) + pair(5, 24, 1.3) + 'M28 53h8v3h-8z'],
    [INK, pair(7, 31, 1.8)],
  ],
  goblin: [
    ['#7a5636', 'M17 64c0-9 6-14 15-14s15 5 15 14z'],
    ['#7fae35', 'M20 28 1 19c1 13 8 21 19 22zM44 28l19-9c-1 13-8 21-19 22z'],
    ['#98c648', 'M16 33c0-10 7-16 16-16s16 6 16 16c0 10-9 20-16 20S16 43 16 33z'],
    ['#4d6d20', 'M28 18l-2-6M32 17v-7M36 18l2-6', 1.8],
    ['#fff3a8', 'M20 29l10 4c-2 5-10 5-10-4zM44 29l-10 4c2 5 10 5 10-4z'],
    [INK, pair(7, 33.3, 1.7) + 'M22 40q10 4 20 0c-2 10-18 10-20 0z'],
    [BONE, 'M25 41l2 4 2-3.2zM39 41l-2 4-2-3.2z'],
  ],
  orc: [
    ['#4b4352', 'M5 64c0-13 10-19 27-19s27 6 27 19z'],
    [STEEL, 'M8 55 5 42l11 7zM56 55l3-13-11 7z'],
    ['#a6452f', 'M18 26 8 20l3 13 7 4zM46 26l10-6-3 13-7 4z'],
    ['#c45b40', 'M18 23c0-8 6-12 14-12s14 4 14 12l3 18c0 9-8 13-17 13s-17-4-17-13z'],
    ['#4b4352', 'M27 19V9l5-7 5 7v10l-5 3z'],
    ['#fff3a8', pair(7, 31, 3)],
    [INK, pair(6.5, 31.3, 1.4) + pair(2, 37.5, 1.1)],
    [INK, 'M20 26l10 3.5M44 26l-10 3.5M23 46q9-4 18 0', 2.2],
    [BONE, 'M21 47q-2-6 1-11 1 6 4 10zM43 47q2-6-1-11-1 6-4 10z'],
  ],
  troll: [
    ['#647c99', 'M0 64c0-22 8-34 32-34s32 12 32 34z'],
    ['#7891ad', pair(20, 26, 5)],
    ['#8fa7c1', 'M16 18C17 8 23 4 32 4s15 4 16 14l5 23c0 12-10 17-21 17s-21-5-21-17z'],
    ['#5f9150', 'M18 13c2-7 7-10 14-10s11 2 13 8c-4 2-6-2-9 1s-6-2-9 0-5 2-9 1z'],
    ['#fff3a8', pair(8, 24, 2.8)],
    [INK, pair(7.5, 24.5, 1.3)],
    ['#4d6280', 'M19 20.5l9 1M45 20.5l-9 1', 3],
    ['#6f88a6', 'M29 23h6l4 12c0 6-14 6-14 0z'],
    [INK, 'M19 48q13-7 26 0', 2.4],
    [BONE, 'M22 47l1-7 4 5zM37 45l3-4 2 6z'],
  ],
  wizard: [
    ['#6650b0', 'M9 64c0-12 9-18 23-18s23 6 23 18z'],
    [SKIN, 'M21 26h22v16H21z'],
    ['#e9e6ee', 'M19 29h3q1 9 10 8 9 1 10-8h3c2 14-3 25-13 34-10-9-15-20-13-34z'],
    ['#e59b7a', disc(32, 36, 2.8)],
    ['#7a62cc', 'M20 25 30 4l13-3-4 7 5 17zM9 28c8-7 38-7 46 0-8 2-38 2-46 0z'],
    [GOLD, 'M32 11l1.5 3.5L37 16l-3.5 1.5L32 21l-1.5-3.5L27 16l3.5-1.5z'],
    [INK, pair(5, 32.5, 1.5)],
    [BONE, 'M46 52h11v6a5.5 5.5 0 0 1-11 0z'],
    [STEEL, 'M57 54c5 0 5 5 0 5M51 49c-3-3 3-4 0-7', 1.6],
  ],
  mountain: [
    ['#6f64a0', 'M28 56l17-32 18 32z'],
    ['#8b7fc0', 'M1 56 27 10l26 46z'],
    ['#fff', 'M27 10l10 18-6-3-4 6-4-6-6 3z'],
    [GOLD, 'M46 3l2 5 5 2-5 2-2 5-2-5-5-2 5-2z'],
  ],
  code: [
    ['#9a6b0c', disc(32, 32, 30)],
    [GOLD, disc(32, 32, 26)],
    [INK, 'M27 18c-9 0-1 13-10 14 9 1 1 14 10 14M37 18c9 0 1 13 10 14-9 1-1 14-10 14', 4.5],
  ],
  skull: [
    ['#8d8794', 'M9 29C9 14 19 6 32 6s23 8 23 23c0 8-3 13-9 16v13H18V45c-6-3-9-8-9-16z'],
    [BONE, 'M12 29c0-13 9-20 20-20s20 7 20 20c0 7-3 12-9 14v12H21V43c-6-2-9-7-9-14z'],
    [INK, pair(9, 30, 5.5) + 'M32 36l3.5 7h-7z'],
    [INK, 'M28 49v5M36 49v5', 2],
  ],
};

/** @typedef {keyof typeof FIGURES} FigureName */

/** @param {Shape} shape */
const pathOf = ([colour, d, width]) =>
  h(
    'path',
    width ? { d, fill: 'none', stroke: colour, 'stroke-width': width } : { d, fill: colour },
  );

/** Made once, so that a redraw passes over them. */
const PATHS = new Map(Object.entries(FIGURES).map(([name, parts]) => [name, parts.map(pathOf)]));

/** @param {FigureName} name */
const shapes = (name) => PATHS.get(name);

/**
 * A figure among text.
 * @param {FigureName} name
 */
export function figure(name) {
  return h('svg.figure', { key: name, viewBox: '0 0 64 64', 'aria-hidden': 'true' }, shapes(name));
}

/**
 * A figure in a round frame.
 * @param {FigureName} name
 */
export function portrait(name) {
  return h(`span.portrait.${name}`, figure(name));
}

/**
 * A figure inside another drawing, centred on a point.
 * @param {FigureName} name
 * @param {number} size
 */
export function sprite(name, size, x = 0, y = 0) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 64})`;
  return h(`g.figure.${name}`, { transform }, shapes(name));
}
