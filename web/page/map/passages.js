// Finds a course for each passage, in squares of the grid.
//
// A passage always leaves by its own side of the cave. If its far end is not straight ahead, it
// runs along the gaps between the caves and comes in at a corner, where no exit can be.

import { COMPASS, eachExit } from './layout.js';

/** @import { Explored, Point } from './layout.js' */

/**
 * @typedef {object} Passage
 * @property {number} from
 * @property {number} to
 * @property {Direction} direction
 * @property {Point[]} course From the centre of one cave to the centre of the other.
 * @property {'both' | 'one' | 'unknown'} ways Whether the same passage leads back.
 */

/** Winding passages keep to different sides of a gap, so that they can be told apart. */
const LANES = [0, 0.075, -0.075];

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

  let winding = 0;
  return explored.flatMap(({ cave: from, exits }) =>
    eachExit(exits).flatMap(([direction, to]) => {
      const [start, end, beyond] = [places.get(from), places.get(to), exitsOf.get(to)];
      if (!start || !end) return [];
      const straight = isStraight(from, direction, to);
      const hasTwin = eachExit(beyond ?? {}).some(
        ([back, cave]) => straight && cave === from && isStraight(to, back, from),
      );
      const course = straight
        ? [start, end]
        : wind(start, COMPASS[direction], end, LANES[winding++ % LANES.length]);
      const ways = beyond ? 'one' : 'unknown';
      return { from, to, direction, course, ways: hasTwin ? 'both' : ways };
    }),
  );
}

/**
 * @param {Point} start
 * @param {Point} heading
 * @param {Point} end
 * @param {number} lane
 */
function wind(start, heading, end, lane) {
  const mouth = { x: start.x + heading.x / 2, y: start.y + heading.y / 2 };
  /** @type {(axis: 'x' | 'y') => number} */
  const nearSide = (axis) => end[axis] + (Math.sign(mouth[axis] - end[axis]) || -1) / 2 + lane;
  const corner = { x: nearSide('x'), y: nearSide('y') };
  const out = { x: mouth.x + (heading.x ? lane : 0), y: mouth.y + (heading.y ? lane : 0) };
  const bend = heading.x ? { x: out.x, y: corner.y } : { x: corner.x, y: out.y };
  const isLevel = Math.hypot(bend.x - corner.x, bend.y - corner.y) < 0.01;
  return isLevel ? [start, out, corner, end] : [start, out, bend, corner, end];
}
