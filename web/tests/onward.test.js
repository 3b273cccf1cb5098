import assert from 'node:assert/strict';
import { test } from 'node:test';
import { board, click, place, press, say, sees, visit } from './support/browser.js';
import { startServer } from './support/server.js';

test('a win says how it went, and the lobby then shows it', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/zero spark');
  await place(page, 3, 1, 1);
  await place(page, 4, 2, 2);
  await place(page, 5, 2, 1);
  await sees(page, 'Your first win on spark, in 3 steps. It takes 1st place in the scores!');
  await page.getByRole('button', { name: 'Next: game01' }).waitFor();
  await click(page, 'Back to the lobby', 'link');
  await page.getByRole('button', { name: /^spark .* Won in 3$/ }).waitFor();
  assert.equal(await page.locator('.course .won').count(), 1);
});

test('a new board can be played again, and has no scores to show', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await click(page, 'Easy new board');
  await page.getByRole('heading', { name: /new-easy-/ }).waitFor();
  const first = await board(page);
  await say(page, '/resign');
  await page.getByRole('button', { name: 'Next: new easy' }).waitFor();
  assert.equal(await page.getByRole('main').getByRole('link', { name: 'Scores' }).count(), 0);
  await click(page, 'Play again');
  await page.getByRole('button', { name: 'Restart' }).waitFor();
  assert.deepEqual(await board(page), first);
});

test('a cave is described', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/quest cellar seed 3');
  await click(page, 'Set out');
  await sees(page, 'A slate passage, with one sunbeam.');
  await press(page, 'ArrowRight');
  await sees(page, 'A bare cell, slick with mud.');
});
