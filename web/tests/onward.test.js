import assert from 'node:assert/strict';
import { test } from 'node:test';
import { board, click, place, press, say, sees, visit } from './support/browser.js';
import { startServer } from './support/server.js';

test('a win says how it went, and the lobby then shows it and plays the next', async (t) => {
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

  await page
    .getByRole('region', { name: 'Set All to Zero' })
    .getByRole('button', { name: 'Play' })
    .click();
  await page.getByRole('heading', { name: 'game01' }).waitFor();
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

test('a tile goes back to a game that was left, however many have been played since', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('zero spark', '3 0 0', 'leave');
  for (let games = 0; games < 21; games += 1) await ada.send('zero ember', 'resign');
  const page = await visit(t, server.url);
  await say(page, `/token ${ada.code}`);
  await page.getByRole('link', { name: /spark.*Continue/ }).waitFor();
  await click(page, /^spark/);
  await sees(page, '1 of 3 steps');
});

test('an old result plays its own board again, and not the latest', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  for (const name of ['spark', 'ember']) {
    await say(page, `/zero ${name}`);
    await say(page, '/resign');
    await sees(page, `No win on ${name}`);
  }
  await page.goBack();
  await sees(page, 'No win on spark');
  await click(page, 'Play again');
  await sees(page, '0 of 3 steps');
});

test('an eleventh game is refused in words that suit the page', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  for (let games = 0; games < 10; games += 1) {
    await say(page, '/zero spark');
    await page.waitForURL(`**/watch/${games + 1}`);
    await click(page, 'Back to the lobby', 'link');
  }
  await click(page, /^ember/);
  await sees(page, 'The lobby lists them');
  assert.doesNotMatch(await page.getByRole('alert').textContent(), /resume|resign/);
});

test('a long game comes back with all of its moves', async (t) => {
  const server = await startServer(t, { 'boards/deep.txt': '1\n1\n999\n999' });
  const ada = await server.terminal('ada');
  const { game } = await ada.send('zero deep', ...Array(600).fill('5 0 0'));
  const page = await visit(t, `${server.url}watch/${game}`);
  await page.locator('.story p').nth(599).waitFor();
  assert.equal(await page.locator('.story p').count(), 600);
});
