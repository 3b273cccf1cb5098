// Decides which part of the map is in view.

/** @import { Point } from './layout.js' */

/** A square's side on the screen, in rems. Below the least, a map scrolls with its party. */
const MIN_REMS = 4.25;
const MAX_REMS = 9;

/** Squares of room around the outermost caves' centres. */
const MARGIN = 0.68;

/**
 * @param {Point[]} points
 * @param {Point} focus
 * @param {{width: number, height: number, rem: number}} frame In pixels.
 * @param {boolean} whole Whether to show every point, however small.
 * @param {number} [leastRems]
 * @returns {{centre: Point, scale: number, fits: boolean}} `scale` is pixels to a square.
 */
export function aim(points, focus, frame, whole, leastRems = MIN_REMS) {
  const [across, down] = [extent(points, 'x'), extent(points, 'y')];
  const fitting = Math.min(frame.width / across.length, frame.height / down.length);
  const least = leastRems * frame.rem;
  const scale = Math.min(whole ? fitting : Math.max(fitting, least), MAX_REMS * frame.rem);
  const centre = {
    x: follow(across, focus.x, frame.width / scale),
    y: follow(down, focus.y, frame.height / scale),
  };
  return { centre, scale, fits: fitting >= least };
}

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
  return Math.min(Math.max(focus, start + visible / 2), start + length - visible / 2);
}
