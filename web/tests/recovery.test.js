// When the page cannot load or connect, and what the table of interruptions does not cover.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  click,
  DESKTOP,
  myName,
  newProfile,
  place,
  say,
  sees,
  settled,
  visit,
} from './support/browser.js';
import { startProxy } from './support/proxy.js';
import { startServer } from './support/server.js';

async function beginSpark(t, url) {
  const page = await visit(t, url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  return page;
}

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

test('a script or a style that fails to arrive is asked for again', async (t) => {
  const server = await startServer(t);
  for (const file of ['**/ui/words.js', '**/page.css']) {
    const profile = await newProfile(t);
    await profile.route(file, (route) => route.abort(), { times: 1 });
    // A script waits for the styles, so they fail before there is a body, as on a slow network.
    await profile.route('**/wait.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: '' }),
    );
    await profile.route(
      server.url,
      async (route) => {
        const response = await route.fetch();
        const body = (await response.text()).replace(
          '</head>',
          '<script src="wait.js"></script></head>',
        );
        await route.fulfill({ response, body });
      },
      { times: 1 },
    );
    const page = await profile.newPage();
    // The page reloads as soon as the server answers this, so the words must be seen first.
    const isTold = sees(page, 'did not arrive');
    await profile.route('**/static/version', (route) => isTold.then(() => route.continue()));
    await Promise.all([page.goto(server.url, { waitUntil: 'commit' }), isTold]);
    await settled(page);
  }
});

test('no socket is tried while the server does not answer', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await server.stop('SIGKILL');
  await sees(page, 'The server cannot be reached');
  const sockets = [];
  page.on('websocket', (socket) => sockets.push(socket));
  await page.waitForEvent('requestfailed');
  await page.waitForEvent('requestfailed');
  assert.equal(sockets.length, 0);
});

for (const [fault, words, onPurpose] of [
  ['dropsUpgrade', 'Upgrade header'],
  ['hidesHost', 'Host header'],
  ['garblesAddress', 'visitor’s address', /^WebSocket|status of 400/],
]) {
  test(`a proxy that loses the ${words} is named, and the page connects once that is mended`, async (t) => {
    const server = await startServer(t, { 'questline.toml': 'trusted_proxies = ["127.0.0.1"]' });
    const proxy = await startProxy(t, server);
    proxy[fault] = true;
    const page = await (await newProfile(t, DESKTOP, onPurpose)).newPage();
    await page.goto(proxy.url);
    await sees(page, words);
    proxy[fault] = false;
    await settled(page);
  });
}

test('a full server is named, and the page connects once there is room', async (t) => {
  const server = await startServer(t, { 'questline.toml': '[limits]\nconnections = 1\n' });
  const ada = await server.terminal('ada');
  const page = await (await newProfile(t)).newPage();
  await page.goto(server.url);
  await sees(page, 'This server is full');
  await ada.quit();
  await settled(page);
});

test('talk that a dropped line may have lost is back in the box', async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  const page = await beginSpark(t, proxy.url);
  const reconnected = page.waitForEvent('websocket');
  proxy.loseNextAnswer();
  await say(page, 'Is this right?');
  await reconnected;
  assert.equal(await page.locator('#say').inputValue(), 'Is this right?');
});

test('a link works with the end of its sentence', async (t) => {
  const server = await startServer(t);
  await (await server.terminal('ada')).send('race zero spark');
  await sees(await visit(t, `${server.url}join/1.`), 'You are in');
  const screen = await visit(t, `${server.url}watch/1#screen).`);
  assert.equal(await screen.getByRole('navigation').count(), 0);
});

test('talk, and a half-written line, outlast a reload', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await (await server.terminal('ada')).send('say Page nine, please');
  await sees(page, 'Page nine');
  await page.locator('#say').fill('Which bo');
  await page.reload();
  await sees(page, 'Page nine');
  assert.equal(await page.locator('#say').inputValue(), 'Which bo');
});
