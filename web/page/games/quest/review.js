// Was it luck? A finished quest's chance move by move, and what the server makes of it.

import { h } from '../../ui/dom.js';

const WIDTH = 300;

/** @param {Topics['review']} review */
export function reviewView({ start = 0, chances = [], findings = [], worst }) {
  const all = [start, ...chances];
  const x = (/** @type {number} */ turn) => (turn * WIDTH) / chances.length;
  const line = all.map((percent, turn) => `${x(turn)},${100 - percent}`).join(' ');
  const label = `The chance of delivery after each turn, in percent: ${all.join(', ')}.`;
  const chart = h(
    'svg.chances',
    { viewBox: `-40 -8 ${WIDTH + 48} 128`, role: 'img', 'aria-label': label },
    [0, 50, 100].map((percent) => [
      h('line', { x1: 0, x2: WIDTH, y1: 100 - percent, y2: 100 - percent }),
      h('text', { x: -5, y: 103 - percent }, `${percent}%`),
    ]),
    h('text', { x: WIDTH, y: 116 }, `turn ${chances.length}`),
    worst && h('text.key', { x: 0, y: 116 }, '● the worst choice'),
    h('polyline', { points: line }),
    worst && h('circle', { cx: x(worst.move), cy: 100 - all[worst.move], r: 4 }),
  );
  return [chart, findings.map((finding) => h('p', finding))];
}
