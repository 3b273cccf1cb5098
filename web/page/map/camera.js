// Decides which part of the map is in view.

/** @import { Point } from './layout.js' */

/** @typedef {{width: number, height: number, rem: number}} Frame In pixels. */
/** @typedef {{centre: Point, scale: number}} View `centre` is in squares, and `scale` is pixels to a square. */

/** A square's side on the screen, in rems. Below the least, a map scrolls with its party. */
const MIN_REMS = 4.75;
const MAX_REMS = 10;
const MAX_ZOOMED_REMS = 16;

/** Squares of room around the outermost caves' centres, which holds a stub. */
const MARGIN = 0.68;

/**
 * The view that needs no steering: the whole map, or as much as can be read around the focus.
 * @param {Point[]} points
 * @param {Point} focus
 * @param {Frame} frame
 * @param {number} [leastRems]
 * @returns {View}
 */
export function aim(points, focus, frame, leastRems = MIN_REMS) {
  const scale = Math.min(
    Math.max(fitting(points, frame), leastRems * frame.rem),
    MAX_REMS * frame.rem,
  );
  const centre = {
    x: follow(extent(points, 'x'), focus.x, frame.width / scale),
    y: follow(extent(points, 'y'), focus.y, frame.height / scale),
  };
  return { centre, scale };
}

/**
 * Drags and zooms a view, but never so far that the map is lost.
 * @param {View} view
 * @param {{by?: Point, zoom?: number, about?: Point}} gesture In pixels. `about` counts from the frame's centre.
 * @param {Point[]} points
 * @param {Frame} frame
 * @returns {View}
 */
export function steer({ centre, scale }, { by = ORIGIN, zoom = 1, about = ORIGIN }, points, frame) {
  const least = Math.min(fitting(points, frame), scale, MIN_REMS * frame.rem);
  const next = clamp(scale * zoom, least, MAX_ZOOMED_REMS * frame.rem);
  /** @param {'x' | 'y'} axis */
  const along = (axis) => {
    const { start, length } = extent(points, axis);
    const moved = centre[axis] + about[axis] / scale - (about[axis] + by[axis]) / next;
    return clamp(moved, start + MARGIN, start + length - MARGIN);
  };
  return { centre: { x: along('x'), y: along('y') }, scale: next };
}

/**
 * @param {View} view
 * @param {Point} point
 * @param {Frame} frame
 */
export function shows({ centre, scale }, point, { width, height }) {
  const reach = (/** @type {'x' | 'y'} */ axis) =>
    (Math.abs(point[axis] - centre[axis]) + 0.5) * scale;
  return reach('x') <= width / 2 && reach('y') <= height / 2;
}

const ORIGIN = { x: 0, y: 0 };

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The scale at which all of the map is in the frame.
 * @param {Point[]} points
 * @param {Frame} frame
 */
const fitting = (points, { width, height }) =>
  Math.min(width / extent(points, 'x').length, height / extent(points, 'y').length);

/**
 * @param {Point[]} points
 * @param {'x' | 'y'} axis
 */
function extent(points, axis) {
  const values = points.map((point) => point[axis]);
  const start = Math.min(...values) - MARGIN;
  return { start, length: Math.max(...values) + MARGIN - start };
}

/**
 * Stays on the focus, but never scrolls past an end of the map.
 * @param {{start: number, length: number}} span
 * @param {number} focus
 * @param {number} visible
 */
function follow({ start, length }, focus, visible) {
  if (length <= visible) return start + length / 2;
  return clamp(focus, start + visible / 2, start + length - visible / 2);
}
