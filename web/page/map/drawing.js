// Draws a labyrinth. What is in its caves, and who walks it, is up to the game.

import { once } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { COMPASS } from './layout.js';
import { RADIUS, SPACING, findPassages, labelWidth, plot } from './passages.js';

/** @import { Explored, Point } from './layout.js' */
/** @import { Plotted } from './passages.js' */

/**
 * @typedef {object} Chart
 * @property {number} game
 * @property {string} label
 * @property {Explored[]} explored In order of first visit.
 * @property {boolean} [isComplete] No more caves will be found.
 * @property {number} here The cave to keep in view, whose exits stand out.
 * @property {number} [leastRems] How small a square may get before the map scrolls.
 * @property {(cave: number) => CaveLook} cave
 * @property {{key: string, cave: number, content: Content}[]} tokens They glide from cave to cave.
 */

/**
 * @typedef {object} CaveLook
 * @property {string} name
 * @property {boolean} [hidesName] There is no room for it, unless a stub needs it.
 * @property {Content} content Drawn about the origin, within `RADIUS`.
 * @property {boolean} [goal]
 * @property {boolean} [unknown] Whether it is yet to be entered, though its exits are known.
 * @property {() => void} [pick]
 */

/** With squares smaller than this, a name could not be read, and would only hide the parties. */
const LEAST_REMS_FOR_NAMES = 3.5;

/**
 * @param {Chart} chart
 * @param {Map<number, Point>} places
 * @param {number} rems A square's side on the screen.
 */
export function drawingOf(chart, places, rems) {
  const passages = findPassages(chart.explored, places);
  const isPlainGrid = chart.isComplete && passages.every(({ kind }) => kind === 'two-way');
  const spacing = isPlainGrid ? SPACING.tight : SPACING.roomy;
  const position = (/** @type {Point} */ { x, y }) =>
    `translate(${x * spacing}px, ${y * spacing}px)`;
  const explored = new Set(chart.explored.map(({ cave }) => cave));
  const known = new Map(
    [...places].map(([id, point]) => [id, { id, at: position(point), ...chart.cave(id) }]),
  );
  const plotted = plot(passages, places, spacing, (cave) => known.get(cave)?.name ?? '');
  const stubbed = new Set(plotted.filter(({ label }) => label).map(({ to }) => to));
  const isNear = (/** @type {Plotted} */ { from }) => from === chart.here;

  const caves = [...known.values()].map(({ id, at, content, goal, unknown, pick }) => {
    const classes = { unexplored: unknown || !explored.has(id), goal, open: pick };
    const props = { key: id, class: classes, cssTransform: at, onclick: pick && once(pick) };
    return h('g.cave', props, h('circle.floor', { r: RADIUS }), content);
  });
  const names = [...known.values()]
    .filter(({ id, hidesName }) => stubbed.has(id) || (!hidesName && rems >= LEAST_REMS_FOR_NAMES))
    .map(({ id, at, name }) =>
      h('g.name', { key: id, cssTransform: at }, plate({ x: 20, y: 23 }, name)),
    );
  const tokens = chart.tokens.map(({ key, cave, content }) => {
    const at = known.get(cave)?.at;
    return at && h('g.token', { key, cssTransform: at }, content);
  });
  const isUntried = (/** @type {Plotted} */ { to }) => !explored.has(to);
  const signs = plotted.map((passage) =>
    signView(
      passage,
      { near: isNear(passage), untried: isUntried(passage) },
      known.get(passage.to),
    ),
  );
  const line = (/** @type {Plotted} */ passage) => lineView(passage, isUntried(passage));
  const layers = [
    h('g', plotted.filter((passage) => !isNear(passage)).map(line)),
    h('g.near', plotted.filter(isNear).map(line)),
    h('g', caves),
    h('g', tokens),
    h('g', names),
    // Last, so that nothing can cover an arrow or a stub's number.
    h('g', signs),
  ];
  return { layers, spacing };
}

/**
 * @param {Plotted} passage
 * @param {boolean} untried
 */
function lineView({ from, direction, start, end }, untried) {
  return h('path.passage', {
    class: { untried },
    key: `${from} ${direction}`,
    d: `M${start.x} ${start.y}L${end.x} ${end.y}`,
  });
}

/**
 * @param {Plotted} passage
 * @param {{near: boolean, untried: boolean}} look
 * @param {CaveLook} [beyond]
 */
function signView({ from, direction, arrow, label }, { near, untried }, beyond) {
  const key = `${from} ${direction}`;
  if (label && beyond) {
    const pick = near && beyond.pick;
    const props = {
      key,
      class: { near, untried, open: pick },
      onclick: pick ? once(pick) : undefined,
    };
    return h('g.signpost', props, plate(label, beyond.name));
  }
  if (!arrow) return null;
  const { x, y } = COMPASS[direction];
  const half = arrow.width / 2;
  const d = `M${half} 0L${-half} ${-half}V${half}z`;
  return h('path.arrow', {
    key,
    class: { near },
    d,
    transform: `matrix(${x} ${y} ${-y} ${x} ${arrow.x} ${arrow.y})`,
  });
}

/**
 * @param {Point} centre
 * @param {string} name
 */
function plate({ x, y }, name) {
  const width = labelWidth(name);
  const squeezed = name.length > 4 && { textLength: width - 6, lengthAdjust: 'spacingAndGlyphs' };
  return [
    h('rect', { x: x - width / 2, y: y - 9, width, height: 18, rx: 9 }),
    h('text', { x, y, ...squeezed }, name),
  ];
}
