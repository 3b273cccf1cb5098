import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, click, press, say, sees, settled, visit } from './support/browser.js';
import { startServer } from './support/server.js';

/** Where each cave is drawn. */
const caves = (page) =>
  page
    .locator('.chart .name')
    .evaluateAll((all) => all.map((cave) => cave.textContent + cave.style.cssText));

test('a quest is played by keyboard alone, and a fight shows its odds', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await press(page, '/');
  await page.keyboard.type('quest cellar seed 3\n');
  await sees(page, 'Who goes with the hobbit?');
  await press(page, 'Escape', 'Tab', 'Tab', 'Tab', 'ArrowRight', 'Tab', 'Enter');
  assert.equal(await page.locator('.party > li').count(), 3);

  await press(page, 'ArrowRight');
  await sees(page, 'A troll attacks');
  assert.deepEqual(await page.locator('.odds').allTextContents(), [
    'Hobbit: Fight 10%',
    'Hobbit: Weapon 100%',
    'Elf 1: Fight 10%',
    'Elf 1: Weapon 100%',
    'Dwarf 1: Fight 30%',
  ]);
  await press(page, 'Shift+Digit2');
  await sees(page, 'Elf 1 strikes down the troll');
  await sees(page, 'Cave 2. Which way?');
  await press(page, 'b');
  await sees(page, 'Cave 1. Which way?');
});

test('a tap on the map takes a passage, and a double click takes only one', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, PHONE);
  await say(page, '/quest cellar seed 3');
  await click(page, 'Set out');
  await page.locator('.cave.open').tap();
  await sees(page, 'A troll attacks');
  await click(page, 'Hobbit: Weapon 100%');
  await page.getByRole('button', { name: /^West/ }).dblclick({ delay: 50 });
  await settled(page);
  await sees(page, 'Cave 1. Which way?');
});

test('a watcher sees a theft and a delivery, and the link then replays them', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  const { game } = await ada.send('quest cellar seed 3', 'elf dwarf dwarf', 'east');
  const page = await visit(t, `${server.url}watch/${game}`);
  await sees(page, 'A troll attacks');
  assert.equal(await page.locator('.odds:enabled').count(), 0);

  await ada.send('hobbit');
  await sees(page, 'The troll steals the code!');
  await ada.send('west', 'east', 'elf1 weapon');
  await sees(page, 'The code is won back!');
  while (ada.scene.phase !== 'over') await ada.followHint();
  await page.locator('.moment', { hasText: 'The code is delivered!' }).waitFor();
  const live = await caves(page);

  await page.reload();
  await sees(page, 'brought it to the wizard');
  await click(page, 'Replay', 'link');
  await sees(page, /^1 \/ \d+$/);
  await press(page, 'ArrowRight', 'ArrowRight');
  await sees(page, 'The troll steals the code!');
  await press(page, 'End');
  await sees(page, 'brought it to the wizard');
  await page
    .locator('.cave')
    .nth(live.length - 1)
    .waitFor();
  assert.deepEqual(await caves(page), live);
  await press(page, 'Home');
  await sees(page, /^1 \/ \d+$/);
  assert.equal(await page.locator('.cave').count(), 2);
});

test('Go on walks through empty caves to the next choice', async (t) => {
  // With this seed, no cave on the way has a creature.
  const labyrinth = '1,0,2,0,0\n2,0,3,0,1\n3,4,100,0,2\n4,0,0,3,0';
  const server = await startServer(t, { 'labyrinths/lane.txt': labyrinth });
  const page = await visit(t, server.url, PHONE);
  await say(page, '/quest lane seed 8');
  await click(page, 'Set out');
  await click(page, 'Go on');
  await sees(page, 'Deliver the code');
  assert.equal(await page.getByRole('button', { name: 'Go on' }).count(), 0);
});
