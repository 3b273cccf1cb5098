// What a phone shows without scrolling, and what a finger can and cannot do by mistake.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  SIDEWAYS_PHONE,
  SMALL_PHONE,
  cell,
  click,
  confirm,
  gameId,
  outOfSight,
  say,
  sees,
  settled,
  visit,
} from './support/browser.js';
import { startServer } from './support/server.js';

const FILES = {
  'labyrinths/warren.txt': null,
  'questline.toml': '[limits]\nround_seconds = 600\n',
};

const boxOf = (page, selector) => page.locator(selector).first().boundingBox();

async function assertAllInSight(page) {
  assert.deepEqual(
    await outOfSight(
      page.locator('main :is(.button, .bomb, .map, .board, [role=timer], .round-news p)'),
    ),
    [],
  );
}

for (const device of [PHONE, SMALL_PHONE]) {
  const size = `${device.viewport.width}x${device.viewport.height}`;

  test(`at ${size}, the three games and today’s puzzle are on the first screen, whatever gathers`, async (t) => {
    const server = await startServer(t, {
      'questline.toml': 'name = "Thursday Club"\nmotd = "One\\nTwo\\nThree"',
    });
    const page = await visit(t, server.url, device);
    await sees(page, 'spark');
    const before = await boxOf(page, '.course');
    await (await server.terminal('ada')).send('rivals new');
    await sees(page, 'A table of Rivals');
    assert.deepEqual(
      await outOfSight(
        page.locator('.offer, .offer .button, .today .button, .calls li:first-child'),
      ),
      [],
    );
    assert.deepEqual(await boxOf(page, '.course'), before);
  });
}

for (const device of [PHONE, SMALL_PHONE, SIDEWAYS_PHONE]) {
  const size = `${device.viewport.width}x${device.viewport.height}`;

  test(`at ${size}, a board needs no scrolling, and holds still`, async (t) => {
    const page = await visit(t, (await startServer(t)).url, device);
    await click(page, /^heart/);
    const boxes = () =>
      Promise.all(['.board', '.tray', '.hand .buttons'].map((part) => boxOf(page, part)));
    const before = await boxes();
    for (const step of [
      () => cell(page, 0, 0).tap(),
      () => click(page, 'Hint'),
      () => click(page, 'Place'),
    ]) {
      await step();
      await assertAllInSight(page);
      assert.deepEqual(await boxes(), before);
    }
    await say(page, '/resign');
    await sees(page, 'No win on heart');
    await assertAllInSight(page);
  });

  test(`at ${size}, a quest and its replay need no scrolling, and hold still`, async (t) => {
    const page = await visit(t, (await startServer(t, FILES)).url, device);
    await say(page, '/quest warren seed 4');
    await sees(page, 'Who goes with');
    await assertAllInSight(page);
    await click(page, 'Set out');
    const map = await boxOf(page, '.map');
    while (await page.getByRole('button', { name: /^Hint/ }).count()) {
      await assertAllInSight(page);
      assert.deepEqual(await boxOf(page, '.map'), map);
      await click(page, /^Hint/);
      await page.locator('.hinted').click();
      await settled(page);
    }
    await assertAllInSight(page);

    await click(page, 'Replay', 'link');
    const next = await boxOf(page, '[aria-label="Next move"]');
    for (let step = 2; step <= 23; step += 1) {
      await click(page, 'Next move');
      await sees(page, `${step} / 23`);
      assert.deepEqual(await boxOf(page, '[aria-label="Next move"]'), next);
    }
  });

  test(`at ${size}, Rivals for six needs no scrolling, and holds still`, async (t) => {
    const page = await visit(t, (await startServer(t, FILES)).url, device);
    await say(page, '/rivals new seed 3');
    await click(page, '6', 'radio');
    await click(page, 'Start');
    const boxes = () =>
      Promise.all(['.map', '.fighters', '.compass'].map((part) => boxOf(page, part)));
    const before = await boxes();
    for (let round = 2; round <= 5; round += 1) {
      await page.locator('.way.standing').click();
      await sees(page, `Round ${round}`);
      await assertAllInSight(page);
      assert.deepEqual(await boxes(), before);
    }
  });
}

test('talk, a tell, an invitation and a refusal all show in sight, and talk opens over the game', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, SMALL_PHONE);
  await click(page, /^spark/);
  const board = await boxOf(page, '.board');
  const ada = await server.terminal('ada');
  const isToasted = async (words) => {
    const toast = page.locator('.toast', { hasText: words });
    await toast.waitFor();
    assert.deepEqual(await outOfSight(toast), []);
  };
  await ada.send(`watch ${gameId(page)}`, 'cheer Try the plus');
  await isToasted('Try the plus');
  await ada.send('tell guest1 Or the square');
  await isToasted('Or the square');
  await ada.send('leave', 'invite cellar guest1');
  await isToasted('ada invites you to a Fellowship in cellar');

  await click(page, /^Talk\s*, 2 new$/);
  assert.deepEqual(await boxOf(page, '.board'), board);
  // Safari leaves the page its size, and only says how much of it the keyboard leaves.
  await page.evaluate(() => {
    Object.defineProperty(visualViewport, 'height', { value: 260 });
    visualViewport.dispatchEvent(new Event('resize'));
  });
  await page.locator('#say').fill('login ada correct-horse');
  await page.locator('#say').press('Enter');
  await isToasted('looks like a sign-in');
  assert.equal(await page.locator('#say').inputValue(), 'login ada correct-horse');
  for (const part of ['[role=alert] .toast', '#say']) {
    const { y, height } = await boxOf(page, part);
    assert.ok(y + height <= 260, part);
  }
});

test('a first tap never places a bomb', async (t) => {
  const page = await visit(t, (await startServer(t)).url, PHONE);
  await click(page, /^spark/);
  const isOnlyShown = async () => {
    await settled(page);
    assert.match(await page.locator('.meter').textContent(), /^0 of 3/);
  };
  // Both taps put this bomb in the same place.
  await page.getByRole('radio', { name: 'Bomb 2:' }).tap();
  await cell(page, 0, 0).tap();
  await cell(page, 1, 1).tap();
  await isOnlyShown();

  await page.getByRole('radio', { name: 'Bomb 1:' }).tap();
  await cell(page, 1, 1).tap();
  await isOnlyShown();

  const tapAsAnIphone = async (target) => {
    await target.dispatchEvent('pointerdown', { pointerType: 'touch' });
    await target.dispatchEvent('pointerenter', { pointerType: 'mouse' });
    await target.dispatchEvent('click');
  };
  await page.getByRole('radio', { name: 'Bomb 5:' }).tap();
  await tapAsAnIphone(cell(page, 2, 2));
  await isOnlyShown();
  await tapAsAnIphone(cell(page, 2, 2));
  await sees(page, '1 of 3 steps');
});

test('one tap does not end the day’s ranked try', async (t) => {
  const page = await visit(t, (await startServer(t)).url, PHONE);
  await click(page, /^Today’s puzzle/);
  await click(page, 'Hint');
  await confirm(page, 'Cancel');
  await sees(page, 'makes this game unranked');
  await click(page, 'Hint');
  await confirm(page, 'Take a hint');
  await sees(page, 'This game is unranked');
});

test('a map can be dragged and pinched, and a drag from a cave does not go there', async (t) => {
  const page = await visit(t, (await startServer(t)).url, PHONE);
  await say(page, '/quest cellar seed 3');
  await click(page, 'Set out');
  const touch = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    const points = (list) => list.map(([x, y], id) => ({ x, y, id }));
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: points(from) });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: points(to) });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  const cave = () => boxOf(page, '.cave.open .floor');
  await page.locator('.cave.open').waitFor();
  const first = await cave();
  const [x, y] = [first.x + first.width / 2, first.y + first.height / 2];

  await gesture([[x, y]], [[x - 40, y]]);
  await page.locator('.camera.steered').waitFor();
  assert.equal(Math.round(first.x - (await cave()).x), 40);
  await gesture(
    [
      [100, y],
      [200, y],
    ],
    [
      [75, y],
      [225, y],
    ],
  );
  assert.equal(((await cave()).width / first.width).toFixed(1), '1.5');
  await click(page, 'Reset the map');
  assert.deepEqual(await cave(), first);
  await sees(page, 'Cave 1. Which way?');
});

test('when a board is lost, Undo is still under the finger, and ending the game asks first', async (t) => {
  const page = await visit(t, (await startServer(t)).url, SMALL_PHONE);
  await click(page, /^spark/);
  await say(page, '/5 0 1');
  await sees(page, '1 of 3 steps');
  const { x, y, width, height } = await page.getByRole('button', { name: 'Undo' }).boundingBox();
  await say(page, '/5 0 0');
  await click(page, 'End');
  await confirm(page, 'Cancel');
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await sees(page, '1 of 3 steps');
});
