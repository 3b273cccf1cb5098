// Gives each known cave a square on a grid.
//
// Caves are placed in the order that they were found, so none moves as the map grows, and everyone
// at a game sees the same one. Where a labyrinth fits no grid, a cave takes the nearest free square.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{cave: number, exits: Exits}} Explored */

/** @type {Record<Direction, Point>} */
export const COMPASS = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/**
 * Clockwise from the north, whatever order the server wrote them in.
 * @param {Exits} exits
 * @returns {[Direction, number][]}
 */
export function eachExit(exits) {
  const directions = /** @type {Direction[]} */ (Object.keys(COMPASS));
  return directions.flatMap((way) => (exits[way] ? [[way, exits[way]]] : []));
}

/** @param {Point} point */
export const squareOf = ({ x, y }) => `${x},${y}`;

/**
 * @param {Explored[]} explored In order of first visit.
 * @returns {Map<number, Point>} Those caves, and all that they lead to.
 */
export function layOut(explored) {
  /** @type {Map<number, Point>} */
  const places = new Map();
  /** @type {Set<string>} */
  const taken = new Set();

  /** @type {(cave: number, from: Point, heading: Point) => Point} */
  const place = (cave, from, heading) => {
    const point = places.get(cave) ?? freeSquare(taken, from, heading);
    places.set(cave, point);
    taken.add(squareOf(point));
    return point;
  };

  for (const { cave, exits } of explored) {
    const from = place(cave, { x: 0, y: 0 }, { x: 0, y: 0 });
    for (const [direction, next] of eachExit(exits)) place(next, from, COMPASS[direction]);
  }
  return places;
}

/**
 * The free square nearest to one step along `heading`, and ahead rather than behind.
 * @param {Set<string>} taken
 * @param {Point} from
 * @param {Point} heading
 */
function freeSquare(taken, from, heading) {
  /** @param {Point} offset */
  const cost = ({ x, y }) => Math.hypot(x, y) - (x * heading.x + y * heading.y) / 4;
  for (let reach = 0; ; reach += 1) {
    const free = ring(reach)
      .sort((a, b) => cost(a) - cost(b))
      .map(({ x, y }) => ({ x: from.x + heading.x + x, y: from.y + heading.y + y }))
      .find((square) => !taken.has(squareOf(square)));
    if (free) return free;
  }
}

/**
 * The offsets on the edge of a square that reaches this far from its centre.
 * @param {number} reach
 */
function ring(reach) {
  const span = Array.from({ length: 2 * reach + 1 }, (_, n) => n - reach);
  return span.flatMap((y) =>
    (Math.abs(y) === reach ? span : [-reach, reach]).map((x) => ({ x, y })),
  );
}
