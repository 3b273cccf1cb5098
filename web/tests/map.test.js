// The map's geometry needs no browser.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { aim } from '../page/map/camera.js';
import { COMPASS, eachExit, layOut, squareOf } from '../page/map/layout.js';
import { findPassages } from '../page/map/passages.js';

const FOLDER = new URL('../../labyrinths/', import.meta.url);

/** Every cave that can be reached, in an order that a party could find them in. */
function explore(text) {
  const rows = text
    .split('\n')
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split(',').map(Number));
  const exitsOf = new Map(
    rows.map(([cave, north, east, south, west]) => [cave, { north, east, south, west }]),
  );
  const found = new Set([rows[0][0]]);
  for (const cave of found) {
    for (const [, next] of eachExit(exitsOf.get(cave))) if (exitsOf.has(next)) found.add(next);
  }
  return [...found].map((cave) => ({ cave, exits: exitsOf.get(cave) }));
}

const labyrinths = readdirSync(FOLDER).map((name) => [
  name,
  readFileSync(new URL(name, FOLDER), 'utf8'),
]);
labyrinths.push(['a knot', '1,1,2,2,3\n2,1,1,3,2\n3,2,100,1,1\n']);

for (const [name, text] of labyrinths) {
  const explored = explore(text);
  const places = layOut(explored);

  test(`in ${name}, caves never share a square, and never move`, () => {
    assert.equal(new Set([...places.values()].map(squareOf)).size, places.size);
    for (let known = 1; known < explored.length; known += 1) {
      for (const [cave, point] of layOut(explored.slice(0, known))) {
        assert.deepEqual(point, places.get(cave));
      }
    }
  });

  test(`in ${name}, each passage leaves by its own side and crosses no other cave`, () => {
    const passages = findPassages(explored, places);
    assert.equal(passages.length, explored.flatMap(({ exits }) => eachExit(exits)).length);
    for (const { from, to, direction, course } of passages) {
      const [start, next] = course;
      assert.deepEqual(
        { x: Math.sign(next.x - start.x), y: Math.sign(next.y - start.y) },
        COMPASS[direction],
      );
      assert.deepEqual(course.at(-1), places.get(to));
      const others = [...places].filter(([cave]) => cave !== from && cave !== to);
      for (const point of along(course)) {
        assert.ok(others.every(([, { x, y }]) => Math.hypot(x - point.x, y - point.y) > 0.35));
      }
    }
  });
}

function* along(course) {
  for (const [n, end] of course.slice(1).entries()) {
    const { x, y } = course[n];
    for (let share = 0; share <= 1; share += 0.02) {
      yield { x: x + (end.x - x) * share, y: y + (end.y - y) * share };
    }
  }
}

test('a map too large for its frame follows the party, unless all of it is asked for', () => {
  const corridor = Array.from({ length: 40 }, (_, x) => ({ x, y: 0 }));
  const frame = { width: 400, height: 300, rem: 16 };
  const close = aim(corridor, corridor[30], frame, false);
  assert.equal(close.centre.x, 30);
  assert.equal(close.fits, false);
  assert.ok(aim(corridor, corridor[30], frame, true).scale * corridor.length <= frame.width);
});
