// Draws a labyrinth. What is in its caves, and who walks it, is up to the game.

import { redraw } from '../app/state.js';
import { iconButton, once } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { aim } from './camera.js';
import { layOut } from './layout.js';
import { findPassages } from './passages.js';

/** @import { Explored, Point } from './layout.js' */
/** @import { Passage } from './passages.js' */

/**
 * @typedef {object} Chart
 * @property {string} label
 * @property {Explored[]} explored In order of first visit.
 * @property {number} here The cave to keep in view, whose exits stand out.
 * @property {number} [leastRems] How small a square may get before the map scrolls.
 * @property {(cave: number) => CaveLook} cave
 * @property {{key: string, cave: number, content: Content}[]} tokens They glide from cave to cave.
 */

/**
 * @typedef {object} CaveLook
 * @property {string} name
 * @property {Content} content Drawn about the origin, within `RADIUS`.
 * @property {boolean} [goal]
 * @property {boolean} [unknown] Whether it is yet to be entered, though its exits are known.
 * @property {() => void} [pick]
 */

/** The drawing's units to a square of the grid. */
const SQUARE = 100;
const RADIUS = 29;
const BEND = 13;

const frame = { width: 0, height: 0, rem: 16 };
let showsWhole = false;

const sizes = new ResizeObserver(
  ([
    {
      contentRect: { width, height },
    },
  ]) => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    Object.assign(frame, { width, height, rem });
    redraw();
  },
);

/** @param {HTMLElement} element */
function measure(element) {
  sizes.disconnect();
  sizes.observe(element);
}

/** @param {Chart} chart */
export function mapView(chart) {
  const places = layOut(chart.explored);
  const focus = places.get(chart.here);
  if (!focus || !frame.width) return h('div.map', { mounted: measure });

  const { centre, scale, fits } = aim(
    [...places.values()],
    focus,
    frame,
    showsWhole,
    chart.leastRems,
  );
  const camera = {
    x: `${frame.width / 2 - centre.x * scale}px`,
    y: `${frame.height / 2 - centre.y * scale}px`,
    zoom: scale / SQUARE,
  };
  const toggleWhole = () => {
    showsWhole = !showsWhole;
    redraw();
  };
  return h(
    'div.map',
    { mounted: measure },
    h(
      'svg.chart',
      { role: 'img', 'aria-label': chart.label },
      h('g.camera', { vars: camera }, layers(chart, places)),
    ),
    !fits && iconButton('expand', 'Whole map', toggleWhole, { 'aria-pressed': String(showsWhole) }),
  );
}

/**
 * @param {Chart} chart
 * @param {Map<number, Point>} places
 */
function layers(chart, places) {
  const passages = findPassages(chart.explored, places);
  const explored = new Set(chart.explored.map(({ cave }) => cave));
  const known = [...places].map(([id, point]) => ({ id, at: position(point), ...chart.cave(id) }));
  const caves = known.map(({ id, at, content, goal, unknown, pick }) => {
    const classes = { unexplored: unknown || !explored.has(id), goal, open: pick };
    const props = { key: id, class: classes, vars: at, onclick: pick && once(pick) };
    return h('g.cave', props, h('circle.floor', { r: RADIUS }), content);
  });
  const names = known.map(({ id, at, name }) =>
    h('g.name', { key: id, vars: at }, name && nameplate(name)),
  );
  const tokens = chart.tokens.map(({ key, cave, content }) => {
    const point = places.get(cave);
    return point && h('g.token', { key, vars: position(point) }, content);
  });
  return [
    h('g.passages', passages.filter(({ from }) => from !== chart.here).map(passageView)),
    h('g.passages.near', passages.filter(({ from }) => from === chart.here).map(passageView)),
    h('g', caves),
    h('g', tokens),
    h('g', names),
  ];
}

/**
 * It sits on the rim between a side and a corner, where no passage comes in.
 * @param {string} name
 */
function nameplate(name) {
  const width = 9 + name.length * 7.5;
  return h(
    'g',
    { transform: 'translate(13 25)' },
    h('rect', { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    h('text', name),
  );
}

/** @param {Point} point */
const position = ({ x, y }) => ({ x: `${x * SQUARE}px`, y: `${y * SQUARE}px` });

/** @param {Passage} passage */
function passageView({ from, direction, course, ways }) {
  const points = course.map(({ x, y }) => ({ x: x * SQUARE, y: y * SQUARE }));
  const [last, end] = points.slice(-2);
  const hasArrow = ways === 'one' || points.length > 2;
  const tip = toward(end, last, RADIUS + 2);
  const d = rounded([...points.slice(0, -1), hasArrow ? toward(end, last, RADIUS + 9) : end]);
  const angle = (Math.atan2(end.y - last.y, end.x - last.x) * 180) / Math.PI;
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  return h(
    'g.passage',
    {
      key: `${from} ${direction}`,
      class: { unknown: ways === 'unknown', winding: points.length > 2 },
    },
    h('path.verge', { d }),
    h('path.track', { d }),
    hasArrow && h('path.arrow', { d: 'M0 0l-12-7v14z', transform }),
  );
}

/**
 * A path through some points, with its corners eased.
 * @param {Point[]} points
 */
function rounded(points) {
  const at = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const steps = points.map((point, n) => {
    const [before, after] = [points[n - 1], points[n + 1]];
    if (!before || !after) return `${before ? 'L' : 'M'}${at(point)}`;
    return `L${at(toward(point, before, BEND))}Q${at(point)} ${at(toward(point, after, BEND))}`;
  });
  return steps.join('');
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function toward(from, to, distance) {
  const share = Math.min(1, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
