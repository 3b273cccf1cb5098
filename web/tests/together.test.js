// People in browsers and at terminals share the same games.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, click, gameId, say, sees, settled, visit } from './support/browser.js';
import { startServer } from './support/server.js';

test('the lobby finds an invitation by itself, and each player makes their own moves', async (t) => {
  // The dice are not ours to choose, but a corridor this long is sure to hold a creature.
  const caves = Array.from({ length: 40 }, (_, n) => `${n + 1},0,${n < 39 ? n + 2 : 100},0,${n}`);
  const server = await startServer(t, { 'labyrinths/corridor.txt': caves.join('\n') });
  const page = await visit(t, server.url, PHONE);
  const ada = await server.terminal('ada');
  await ada.send('invite corridor');
  await click(page, /A Fellowship in corridor/, 'link');
  await click(page, /^Elf/);
  await page.getByLabel('Your name').fill('bo');
  await click(page, 'Save');
  await ada.until(({ players }) => players?.includes('bo'));

  await ada.send('start');
  while (ada.scene.phase === 'way') await ada.send('east');
  await page.getByRole('button', { name: 'Hobbit: Weapon 100%', disabled: true }).waitFor();
  await click(page, 'Elf 1: Weapon 100%');
  const fight = await ada.until(({ event }) => event === 'fought');
  assert.deepEqual([fight.player, fight.member, fight.won], ['bo', 'elf1', true]);
});

test('a race is joined from its link, is kept through a reload, and stays secret', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('race zero spark');
  const racer = await visit(t, `${server.url}join/${ada.race.race}`, PHONE);
  await racer.reload();
  await sees(racer, 'You are in');
  const projector = await visit(t, `${server.url}watch/${ada.race.race}`);
  await sees(projector, '2 racers so far');

  const { game } = await ada.send('start');
  await sees(projector, '0 of 2 done');
  assert.equal(await projector.getByRole('link', { name: /^Watch/ }).count(), 0);
  await sees(racer, 'Pick a bomb');
  assert.equal(await racer.getByRole('button', { name: /Hint|Undo/ }).count(), 0);
  await ada.send('3 0 0', '4 2 2', '5 2 1');
  await sees(projector, '1 of 2 done');

  await projector.goto(`${server.url}watch/${game}`);
  await sees(projector, 'No peeking yet');
});

test('a referee starts a race, looks in on a racer, and ends it', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await page.getByRole('button', { name: 'With friends' }).nth(1).click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('spark');
  await page.getByLabel('Referee it').check();
  await click(page, 'Get a link to share');
  const link = await page.getByLabel('Others join').inputValue();
  await (await server.terminal('ada')).send(`join ${link.split('/').at(-1)}`);

  // A page on plain HTTP has no clipboard API, which localhost hides.
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await click(page, 'Copy');
  await click(page, 'Talk');
  await page.locator('#say').press('ControlOrMeta+v');
  assert.equal(await page.locator('#say').inputValue(), link);
  await click(page, 'Close the talk');

  await click(page, 'Start the race');
  await click(page, 'Watch ada bot', 'link');
  await sees(page, '0 of 3 steps');
  await click(page, 'Standings', 'link');
  await click(page, 'End the race');
  await page.getByRole('dialog').getByRole('button', { name: 'End the race' }).click();
  await sees(page, 'The race is over');
});

test('watching whatever is on goes from one game to the next', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}#watch`);
  await sees(page, 'Waiting for a game');
  const ada = await server.terminal('ada');
  await ada.send('zero spark');
  await sees(page, '0 of 3 steps');
  await ada.send('resign', 'quest cellar');
  await page.getByRole('heading', { name: 'cellar' }).waitFor();

  await sees(page, 'Heard by the other watchers, and not the players.');
  await click(page, 'Players too', 'radio');
  await say(page, 'Go on!');
  assert.equal((await ada.until(({ type }) => type === 'chat')).text, 'Go on!');
});

test('names, talk and titles stay text, and news leaves the focus alone', async (t) => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  const server = await startServer(t, { 'boards/<i>&amp;.txt': '1\n1\n1\n1\n' });
  const page = await visit(t, server.url, PHONE);
  await click(page, 'Talk');
  await page.locator('#say').fill('half a thought');
  const other = await server.terminal("o'WWWWWWWWWWWWWWWWWW");
  await other.send(`say ${markup}`, `tell guest1 ${'W'.repeat(300)}`);
  await sees(page, markup);
  await sees(page, 'W'.repeat(300));
  assert.equal(await page.locator('.feed img').count(), 0);
  assert.equal(await page.locator('#say:focus').inputValue(), 'half a thought');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  await click(page, 'Close the talk');
  await click(page, /^<i>&amp;/);
  await page.getByRole('heading', { name: '<i>&amp;' }).waitFor();
  await page.goto(`${server.url}#scores?of=spark%0Aresign`);
  await sees(page, 'sparkresign');
});

test('after a game with friends, talk stays among them, and the main button keeps them together', async (t) => {
  const server = await startServer(t);
  const [ada, stranger] = [await visit(t, server.url), await server.terminal('stranger')];
  await say(ada, '/rivals new');
  await sees(ada, 'Start now');
  const bo = await visit(t, `${server.url}join/${gameId(ada)}`);
  await click(ada, 'Start');
  await sees(bo, 'You are B');
  for (const page of [bo, ada]) await say(page, '/resign');
  await sees(ada, 'abandoned');
  await bo.goto(ada.url());
  await settled(bo);

  await sees(ada, 'Heard by those you played with');
  await say(ada, 'Once more?');
  await sees(bo, 'Once more?');
  await say(ada, '/tell stranger Later');
  assert.equal((await stranger.until(({ type }) => type === 'chat')).text, 'Later');
  await stranger.send('rivals new');

  for (const page of [ada, bo]) await page.locator('main .button.primary').click();
  await sees(bo, /Waiting for .* to start/);
  assert.equal(bo.url(), ada.url());
});

test('a long line is sent whole, or else kept with the reason', async (t) => {
  const server = await startServer(t);
  const [page, ada] = [await visit(t, server.url), await server.terminal('ada')];
  await say(page, 'w'.repeat(300));
  assert.equal((await ada.until(({ type }) => type === 'chat')).text.length, 300);
  await say(page, 'ж'.repeat(600));
  await sees(page, 'too long for one line');
  assert.equal((await page.locator('#say').inputValue()).length, 600);
});

test('a table that starts while its player is cut off takes them in when they are back', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('rivals new');
  const page = await visit(t, `${server.url}join/1`);
  await page.goto('about:blank');
  await ada.send('start');
  await page.goto(server.url);
  await page.locator('.compass').waitFor();
});
