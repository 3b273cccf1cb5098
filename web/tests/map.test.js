// The map's geometry, as properties of built-in, generated and random labyrinths. It needs no browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { aim, shows, steer } from '../page/map/camera.js';
import { COMPASS, eachExit, layOut, squareOf } from '../page/map/layout.js';
import { RADIUS, SPACING, findPassages, plot } from '../page/map/passages.js';
import { BINARY } from './support/server.js';

const FOLDER = new URL('../../labyrinths/', import.meta.url);
const WALKS = 12;

/** A party's token, a door and a cave's name all stay this near to the cave's centre, in x and in y. */
const ORNAMENTS = 48;

/** Gives whole numbers below a bound, the same for each seed. */
function dice(seed) {
  let last = seed;
  return (bound) => {
    last = (last * 48271) % 2147483647;
    return last % bound;
  };
}

/** Passages lead anywhere, a cave's own self included, and some numbers are long. */
function knot(seed) {
  const roll = dice(seed);
  const ids = Array.from({ length: 3 + roll(20) }, (_, n) => (n % 5 === 4 ? 1_000_000 + n : n + 1));
  const exit = () => (roll(4) ? ids[roll(ids.length)] : 0);
  return ids.map((id) => [id, exit(), exit(), exit(), exit()].join()).join('\n');
}

function generated(seed) {
  const words = [
    'generate',
    'labyrinth',
    '--difficulty',
    ['easy', 'normal', 'hard'][seed % 3],
    '--seed',
    String(seed),
  ];
  return execFileSync(BINARY, words, { encoding: 'utf8' });
}

/** Every cave that can be reached, in one of the orders that a party could find them in. */
function explore(text, roll) {
  const rows = text
    .split('\n')
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split(',').map(Number));
  const exitsOf = new Map(
    rows.map(([cave, north, east, south, west]) => [cave, { north, east, south, west }]),
  );
  const explored = [];
  const ahead = [rows[0][0]];
  const seen = new Set(ahead);
  while (ahead.length > 0) {
    const [cave] = ahead.splice(roll(ahead.length), 1);
    explored.push({ cave, exits: exitsOf.get(cave) });
    for (const [, next] of eachExit(exitsOf.get(cave))) {
      if (exitsOf.has(next) && !seen.has(next)) ahead.push(next);
      seen.add(next);
    }
  }
  return explored;
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const square = (point, reach) => ({ ...point, width: 2 * reach, height: 2 * reach });

/** A line, as small boxes along it. */
const dotsOf = ({ start, end }) =>
  Array.from({ length: 13 }, (_, n) =>
    square(
      { x: start.x + ((end.x - start.x) * n) / 12, y: start.y + ((end.y - start.y) * n) / 12 },
      2,
    ),
  );

function checkMap(explored, whole) {
  const places = layOut(explored);
  assert.equal(
    new Set([...places.values()].map(squareOf)).size,
    places.size,
    'caves share a square',
  );
  for (const [cave, point] of places) assert.deepEqual(point, whole.get(cave), 'a cave moved');

  const centreOf = (cave) => ({
    x: places.get(cave).x * SPACING.roomy,
    y: places.get(cave).y * SPACING.roomy,
  });
  const courses = plot(findPassages(explored, places), places, SPACING.roomy, String);
  assert.equal(courses.length, explored.flatMap(({ exits }) => eachExit(exits)).length);
  const exitsOf = new Map(explored.map(({ cave, exits }) => [cave, exits]));

  for (const course of courses) {
    const { from, to, direction, start, end, arrow, label } = course;
    const what = `${direction} from ${from}`;
    const [here, there, heading] = [centreOf(from), centreOf(to), COMPASS[direction]];
    const ahead = (point) => (point.x - here.x) * heading.x + (point.y - here.y) * heading.y;
    assert.ok(ahead(start) > RADIUS * 0.8, `${what} leaves by another side`);

    const endsAtItsCave = Math.hypot(end.x - there.x, end.y - there.y) <= RADIUS;
    assert.notEqual(endsAtItsCave, Boolean(label), `${what} neither reaches its cave nor names it`);
    const back = Object.keys(COMPASS).find(
      (way) => COMPASS[way].x === -heading.x && COMPASS[way].y === -heading.y,
    );
    const isOneWay = !label && exitsOf.has(to) && exitsOf.get(to)[back] !== from;
    assert.equal(Boolean(arrow), isOneWay, `${what} has the wrong arrow`);

    const sign = arrow ?? label;
    for (const cave of sign ? places.keys() : []) {
      assert.ok(
        !overlap(sign, square(centreOf(cave), arrow ? ORNAMENTS : RADIUS + 8)),
        `cave ${cave} covers ${what}`,
      );
    }
    const isNear = (other) =>
      other !== course && Math.hypot(other.start.x - start.x, other.start.y - start.y) < 200;
    for (const other of courses.filter(isNear)) {
      const isTheSameLine = !label && !other.label && other.from === to && other.to === from;
      if (isTheSameLine) continue;
      const theirs = [...dotsOf(other), other.arrow ?? other.label ?? []].flat();
      const meets = [...dotsOf(course), sign ?? []]
        .flat()
        .some((box) => theirs.some((each) => overlap(box, each)));
      assert.ok(!meets, `${what} meets ${other.direction} from ${other.from}`);
    }
  }
}

const seeds = (many) => Array.from({ length: many }, (_, n) => n + 1);
const LABYRINTHS = [
  ...readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')]),
  ...seeds(6).map((seed) => [`generated labyrinth ${seed}`, generated(seed)]),
  ...seeds(12).map((seed) => [`knot ${seed}`, knot(seed * 7919)]),
];

for (const [name, text] of LABYRINTHS) {
  test(`however ${name} is explored, each passage is true and nothing covers another`, () => {
    // In `warren`, few passages fit the grid.
    for (const seed of seeds(name.startsWith('warren') ? 10 * WALKS : WALKS)) {
      const roll = dice(seed * 104729);
      const explored = explore(text, roll);
      const whole = layOut(explored);
      checkMap(explored, whole);
      checkMap(explored.slice(0, 1 + roll(explored.length)), whole);
    }
  });
}

const CORRIDOR = Array.from({ length: 40 }, (_, x) => ({ x, y: 0 }));
const FRAME = { width: 400, height: 300, rem: 16 };

test('a map too large for its frame follows the party', () => {
  const view = aim(CORRIDOR, CORRIDOR[30], FRAME);
  assert.equal(view.centre.x, 30);
  assert.equal(shows(view, CORRIDOR[0], FRAME), false);
});

test('a map zooms out until it is whole, and cannot be dragged out of sight', () => {
  const view = aim(CORRIDOR, CORRIDOR[30], FRAME);
  assert.ok(steer(view, { zoom: 0.001 }, CORRIDOR, FRAME).scale * CORRIDOR.length <= FRAME.width);
  assert.equal(
    shows(steer(view, { by: { x: 1e6, y: -1e6 } }, CORRIDOR, FRAME), CORRIDOR[0], FRAME),
    true,
  );
});
