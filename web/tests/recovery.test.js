// Nothing is lost to a reload, a dropped socket, a restart or a second tab.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  board,
  click,
  gameId,
  myName,
  openTab,
  place,
  say,
  sees,
  settled,
  visit,
} from './support/browser.js';
import { startProxy } from './support/proxy.js';
import { startServer } from './support/server.js';

const AFTER_ONE_MOVE = ['0 0 0 0', '0 0 0 0', '0 1 1 1', '0 0 1 1'];

async function beginSpark(t, url) {
  const page = await visit(t, url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  return page;
}

async function finishSpark(page) {
  await place(page, 4, 2, 2);
  await place(page, 5, 2, 1);
  await sees(page, 'All zero in 3 steps');
}

test('a reload comes back to the game, and Back and Forward go to the lobby and return', async (t) => {
  const server = await startServer(t);
  const page = await beginSpark(t, server.url);
  await page.reload();
  await settled(page);
  assert.equal(await myName(page), 'guest1');
  assert.deepEqual(await board(page), AFTER_ONE_MOVE);

  await page.goBack();
  await page.getByRole('link', { name: /spark.*Continue/ }).waitFor();
  await page.goForward();
  await finishSpark(page);
});

test('a guest with no game yet keeps a chosen name', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/name zoë');
  await sees(page, 'You are now zoë');
  await page.reload();
  await settled(page);
  assert.equal(await myName(page), 'zoë');
});

test('a guest with a name and no game is the same guest after losing the network', async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await visit(t, proxy.url);
  await say(page, '/name zoë');
  await page.waitForFunction(() => JSON.stringify({ ...localStorage }).includes('secret'));
  const reconnected = page.waitForEvent('websocket');
  proxy.cutUnnoticed();
  await reconnected;
  await settled(page);
  await say(page, '/who');
  await sees(page, '1 here');
  assert.equal(await myName(page), 'zoë');
});

test('under a sub-path, a move whose answer is lost is played once', async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await beginSpark(t, proxy.url);
  assert.equal(page.url(), `${proxy.url}watch/1`);

  proxy.loseNextAnswer();
  await place(page, 4, 2, 2);
  await sees(page, '2 of 3 steps');
  await page.reload();
  await sees(page, '2 of 3 steps');

  proxy.loseNextAnswer();
  await place(page, 5, 2, 1);
  await sees(page, 'All zero in 3 steps');
});

test('a player and a watcher are both back after the server is killed', async (t) => {
  const server = await startServer(t);
  const player = await beginSpark(t, server.url);
  const watcher = await visit(t, player.url());
  await server.stop('SIGKILL');
  await sees(player, 'Reconnecting');
  await server.start();
  await settled(player);
  await place(player, 4, 2, 2);
  await sees(watcher, '2 of 3 steps');

  await server.stop();
  await sees(player, 'Reconnecting');
  await server.start();
  await settled(player);
  await place(player, 5, 2, 1);
  await sees(player, 'All zero in 3 steps');
});

test('a second tab watches, and takes the game only when asked', async (t) => {
  const server = await startServer(t);
  const first = await beginSpark(t, server.url);
  const second = await openTab(first.context(), first.url());
  await sees(second, 'You are guest1 in another tab');
  await place(first, 4, 2, 2);
  await sees(second, '2 of 3 steps');

  await click(second, 'Play here instead');
  await sees(first, 'You are playing in another tab');
  await place(second, 5, 2, 1);
  await sees(second, 'All zero in 3 steps');
  await sees(first, 'You are playing in another tab');
});

test('a game begun in a second tab does not displace the first tab’s player', async (t) => {
  const server = await startServer(t);
  const first = await beginSpark(t, server.url);
  const second = await openTab(first.context(), server.url);
  await click(second, /^ember/);
  const [name, id] = [await myName(second), gameId(second)];
  for (const page of [first, second]) {
    await page.reload();
    await settled(page);
  }
  assert.deepEqual([await myName(second), gameId(second)], [name, id]);
  await finishSpark(first);
});
