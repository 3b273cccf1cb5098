// What is drawn for each passage, in the drawing's own units.
//
// A passage to the cave straight ahead is a line. Any other is a short stub, which ends in the
// number of its cave. Nothing leaves the gap in front of its own side of the cave, so no two cross.

import { COMPASS, eachExit, squareOf } from './layout.js';

/** @import { Explored, Point } from './layout.js' */

/**
 * @typedef {object} Passage
 * @property {number} from
 * @property {number} to
 * @property {Direction} direction
 * @property {'two-way' | 'one-way' | 'untried' | 'stub'} kind An untried one may lead back, or not.
 */

/** @typedef {Point & {width: number, height: number}} Box Its point is its centre. */

/** @typedef {Passage & {start: Point, end: Point, arrow?: Box, label?: Box}} Plotted */

export const RADIUS = 29;

/** From one cave to the next, with room between them for arrows and stubs, and without. */
export const SPACING = { roomy: 120, tight: 100 };

const ARROW = 15;
const STUB = 12;
/** How far from the middle of its side a stub that turns aside leaves its cave. */
const MOUTH_ASIDE = 12;
const LABEL_HEIGHT = 18;
const WIDEST_LABEL = 40;

/**
 * A longer number is squeezed to fit.
 * @param {string} text
 */
export const labelWidth = (text) => Math.min(11 + 7.5 * text.length, WIDEST_LABEL);

/**
 * @param {Explored[]} explored
 * @param {Map<number, Point>} places
 * @returns {Passage[]}
 */
export function findPassages(explored, places) {
  const exitsOf = new Map(explored.map(({ cave, exits }) => [cave, exits]));
  /** @type {(from: number, direction: Direction, to: number) => boolean} */
  const isStraight = (from, direction, to) => {
    const [start, end, heading] = [places.get(from), places.get(to), COMPASS[direction]];
    return !!start && start.x + heading.x === end?.x && start.y + heading.y === end.y;
  };
  /** @type {(from: number, direction: Direction, to: number) => Passage['kind']} */
  const kindOf = (from, direction, to) => {
    const beyond = exitsOf.get(to);
    if (!isStraight(from, direction, to)) return 'stub';
    if (!beyond) return 'untried';
    const leadsBack = eachExit(beyond).some(
      ([back, cave]) => cave === from && isStraight(to, back, from),
    );
    return leadsBack ? 'two-way' : 'one-way';
  };
  return explored.flatMap(({ cave: from, exits }) =>
    eachExit(exits).map(([direction, to]) => ({
      from,
      to,
      direction,
      kind: kindOf(from, direction, to),
    })),
  );
}

/**
 * @param {Passage[]} passages
 * @param {Map<number, Point>} places
 * @param {number} spacing
 * @param {(cave: number) => string} nameOf
 * @returns {Plotted[]}
 */
export function plot(passages, places, spacing, nameOf) {
  const taken = new Set([...places.values()].map(squareOf));
  return passages.map((passage) => {
    const square = places.get(passage.from) ?? { x: 0, y: 0 };
    const heading = COMPASS[passage.direction];
    /** The point so far ahead of the cave's centre, and so far to the right. */
    const at = (/** @type {number} */ ahead, right = 0) => ({
      x: square.x * spacing + heading.x * ahead - heading.y * right,
      y: square.y * spacing + heading.y * ahead + heading.x * right,
    });
    if (passage.kind !== 'stub') {
      const arrow =
        passage.kind === 'one-way'
          ? { ...at(spacing / 2), width: ARROW, height: ARROW }
          : undefined;
      return { ...passage, start: at(RADIUS), end: at(spacing - RADIUS), arrow };
    }

    const size = { width: labelWidth(nameOf(passage.to)), height: LABEL_HEIGHT };
    const [length, breadth] = heading.x ? [size.width, size.height] : [size.height, size.width];
    // It turns aside from a cave that it does not lead to, and from that cave's own line or stub.
    const facesACave = taken.has(squareOf({ x: square.x + heading.x, y: square.y + heading.y }));
    const aside = facesACave ? breadth / 2 + ARROW / 2 + 2 : 0;
    const centre = at(RADIUS + STUB + length / 2, aside);
    const mouth = facesACave ? MOUTH_ASIDE : 0;
    return {
      ...passage,
      start: at(Math.sqrt(RADIUS ** 2 - mouth ** 2), mouth),
      end: centre,
      label: { ...centre, ...size },
    };
  });
}
