// What other people's browsers and keyboards do, as imitated in Chromium.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { board, click, newProfile, place, say, sees, settled, visit } from './support/browser.js';
import { startServer } from './support/server.js';

/** As Chrome's translator does, it puts a `font` in the place of each text. */
function translate() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(
    ({ parentElement }) => !parentElement.closest('font, [translate=no]'),
  )) {
    text.replaceWith(
      Object.assign(document.createElement('font'), { textContent: text.data.toUpperCase() }),
    );
  }
}

test('a translated page stays translated, doubles nothing, and still changes', async (t) => {
  const page = await visit(t, (await startServer(t)).url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  await page.evaluate(translate);
  await place(page, 4, 2, 2);
  assert.match(await page.locator('.meter').textContent(), /^2 OF 3 STEPS 1 left$/);
  assert.deepEqual(await board(page), ['0 0 0 0', '0 0 0 0', '0 1 0 0', '0 0 0 0']);
  assert.equal(await page.locator('.me bdi').textContent(), 'guest1');
  await page.evaluate(translate);
  await place(page, 5, 2, 1);
  assert.match(await page.locator('.meter').textContent(), /^3 OF 3 STEPS 0 left$/);
});

test('letters go by their place on a Russian keyboard, and an input method keeps its own keys', async (t) => {
  const page = await visit(t, (await startServer(t)).url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  await page.locator('body').dispatchEvent('keydown', { key: 'г', code: 'KeyU' });
  await sees(page, '0 of 3 steps');

  const box = page.locator('#say');
  await box.focus();
  await box.dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await box.dispatchEvent('keydown', { key: 'Escape', keyCode: 229 });
  assert.equal(await page.locator('#say:focus').count(), 1);
  await box.press('Escape');
  assert.equal(await page.locator('#say:focus').count(), 0);
});

test('a word that is being composed survives news', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const keyboard = await page.context().newCDPSession(page);
  await page.locator('#say').focus();
  await keyboard.send('Input.imeSetComposition', {
    text: 'にほ',
    selectionStart: 2,
    selectionEnd: 2,
  });
  await (await server.terminal('ada')).send('say Hello');
  await sees(page, 'Hello');
  await keyboard.send('Input.insertText', { text: '日本' });
  assert.equal(await page.locator('#say').inputValue(), '日本');
});

test('a browser that is too old is told so', async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => (CSS.supports = () => false));
  const page = await profile.newPage();
  await page.goto((await startServer(t)).url);
  assert.match(await page.locator('body').innerText(), /^This browser is too old.*Safari 16\.5/);
});

test('a download’s address outlives its click', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/race zero spark');
  await click(page, 'Start the race');
  await say(page, '/resign');
  await click(page, 'See the standings', 'link');
  await page.evaluate(() => {
    const { click: clickNow } = HTMLAnchorElement.prototype;
    HTMLAnchorElement.prototype.click = function () {
      setTimeout(() => clickNow.call(this));
    };
  });
  const saving = page.waitForEvent('download');
  await click(page, 'Download the results');
  await settled(page);
  assert.match(await readFile(await (await saving).path(), 'utf8'), /game,player/);
});
