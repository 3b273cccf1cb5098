import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  board,
  cell,
  click,
  place,
  press,
  say,
  sees,
  settled,
  visit,
} from './support/browser.js';
import { startServer } from './support/server.js';

const SPARK = ['0 1 0 0', '1 2 1 0', '0 2 1 1', '0 0 1 1'];
const AFTER_THE_PLUS = ['0 0 0 0', '0 0 0 0', '0 1 1 1', '0 0 1 1'];

async function openSpark(t, device) {
  const server = await startServer(t);
  const page = await visit(t, server.url, device);
  await click(page, /^spark/);
  await sees(page, 'Restart');
  await page.mouse.move(0, 0);
  return page;
}

test('a mouse previews a bomb, places it, and clears the board', async (t) => {
  const page = await openSpark(t);
  await page.getByRole('radio', { name: 'Bomb 3:' }).check();
  await cell(page, 1, 1).hover();
  assert.deepEqual(await board(page), AFTER_THE_PLUS);
  await cell(page, 2, 2).hover();
  await sees(page, '1 cell would go below zero');
  await page.mouse.move(0, 0);
  assert.deepEqual(await board(page), SPARK);

  await place(page, 3, 1, 1);
  await click(page, 'Undo');
  assert.deepEqual(await board(page), SPARK);
  await sees(page, 'Unranked');

  await place(page, 3, 1, 1);
  await place(page, 4, 2, 2);
  await place(page, 5, 2, 1);
  await sees(page, 'Cleared. Well done!');
  await click(page, 'Review');
  await sees(page, 'No move gave that away.');
  await click(page, 'Close');
  await click(page, 'Next: game01');
  await page.getByRole('heading', { name: 'game01' }).waitFor();
});

test('a finger shows a bomb with one tap, and places it with a second', async (t) => {
  const page = await openSpark(t, PHONE);
  await page.getByRole('radio', { name: 'Bomb 3:' }).tap();
  await cell(page, 2, 2).tap();
  await sees(page, 'would go below zero');
  await cell(page, 1, 1).tap();
  await sees(page, '0 of 3 steps');
  await cell(page, 1, 1).tap();
  await sees(page, '1 of 3 steps');
  await settled(page);
  assert.deepEqual(await board(page), AFTER_THE_PLUS);
});

test('a board is played by keyboard alone, and talk is not taken for keys', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const spark = page.getByRole('button', { name: /^spark/ });
  while (!(await spark.evaluate((button) => button.matches(':focus')))) await press(page, 'Tab');
  await press(page, 'Enter');
  await sees(page, 'Pick a bomb');

  await press(page, '/', 'Backspace');
  await page.keyboard.type('uh 3\n');
  await sees(page, 'guest1 uh 3');
  assert.deepEqual(await board(page), SPARK);

  await press(page, 'Escape', '3', 'Enter');
  assert.deepEqual(await board(page), AFTER_THE_PLUS);
  await press(page, '4', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Space');
  await press(page, 'h', 'Enter');
  await sees(page, 'Cleared. Well done!');
  await press(page, 'Tab', 'Enter');
  await page.getByRole('heading', { name: 'game01' }).waitFor();
});

test('the preview of every bomb is what the server then plays', async (t) => {
  const rows = '9 12 15 20\n33 7 9 11\n14 25 40 8\n16 17 13 19\n';
  const server = await startServer(t, { 'boards/deep.txt': `4\n4\n${rows}99\n` });
  const page = await visit(t, server.url);
  await click(page, /^deep/);
  await sees(page, 'Pick a bomb');
  for (const bomb of '012345678') {
    await press(page, bomb);
    const previewed = await board(page);
    await press(page, 'Enter');
    assert.equal(await page.locator('.under').count(), 0);
    assert.deepEqual(await board(page), previewed, `bomb ${bomb}`);
  }
  await sees(page, '12 of 99 steps');
});

test('the cost of help is told first, and a loss names its cell', async (t) => {
  const page = await openSpark(t);
  await sees(page, 'below 0 loses');
  await sees(page, 'Undo or Hint makes this game unranked.');
  await say(page, '/bomb 5 at row 0, column 3');
  await sees(page, 'Row 0, column 3 went below zero: the bomb took 1 more than it held.');
  await sees(page, 'Undo makes this game unranked.');
  await click(page, 'Undo');
  assert.deepEqual(await board(page), SPARK);
  await sees(page, 'This game is unranked.');
});

test('three quick taps on Undo take back three moves', async (t) => {
  const page = await openSpark(t);
  for (const [row, col] of [
    [1, 1],
    [2, 1],
    [2, 2],
  ]) {
    await place(page, 5, row, col);
  }
  await page.getByRole('button', { name: 'Undo' }).click({ clickCount: 3 });
  await sees(page, '0 of 3 steps');
});
