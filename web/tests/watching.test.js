// Watching and steering a quest, its review, and a daily's result.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DESKTOP,
  PHONE,
  SIDEWAYS_PHONE,
  SMALL_PHONE,
  audit,
  click,
  gameId,
  openTab,
  outOfSight,
  say,
  sees,
  visit,
} from './support/browser.js';
import { SPARK, startServer } from './support/server.js';

const withHouse = (seconds) => ({
  'questline.toml': `house = true\n[limits]\nvote_seconds = ${seconds}`,
});
const UNHURRIED = withHouse(3600);

/** The first choice that can be pressed, at a fight or at a choice of ways. */
const anyChoice = (page) => page.locator('.button:is(.odds, .way):enabled').first();

test('the lobby shows the house moving, and one tap later a vote steers it', async (t) => {
  const lively = await startServer(t, withHouse(3));
  const lobby = await visit(t, lively.url, PHONE);
  await lobby
    .locator('.house small', { hasText: /Fellowship (sets out|goes)|beats|weapon/ })
    .waitFor();
  assert.deepEqual(await outOfSight(lobby.locator('.house, .today .button')), []);
  await audit(lobby, 'lobby with the house');

  const server = await startServer(t, UNHURRIED);
  const page = await visit(t, server.url, PHONE);
  await click(page, /Join in/, 'link');
  await audit(page, 'a vote on the party');
  await click(page, 'Vote for this party');
  await sees(page, "The vote goes to 'elf dwarf dwarf'");
  await sees(page, 'Dwarf 2');
  await page.locator('.chance b', { hasText: /\d%/ }).waitFor();
});

for (const [name, device] of Object.entries({ DESKTOP, PHONE, SMALL_PHONE, SIDEWAYS_PHONE })) {
  test(`a vote is counted on its button, and all of it is in sight: ${name}`, async (t) => {
    const server = await startServer(t, UNHURRIED);
    const ada = await server.terminal();
    await ada.send('crowd new hard', 'elf dwarf dwarf');
    if (ada.scene.seq === 0) await ada.until(({ type }) => type === 'scene');
    const page = await visit(t, `${server.url}watch/${ada.scene.game}`, device);
    await anyChoice(page).click();
    await sees(page, '1 of 2 voted');
    await page.getByRole('button', { name: /1 vote, with yours/ }).waitFor();
    assert.deepEqual(await outOfSight(page.locator('.watchers-bar, .way, .odds')), []);
    await audit(page, 'a vote');

    // A reload is a new connection, so its vote is taken back and can be cast again.
    await page.reload();
    await sees(page, '0 of 2 voted');

    // The dice chose between a fight and a choice of ways, and the second needs more room.
    if (ada.scene.phase !== 'fight') return;
    await ada.send('hobbit weapon');
    await click(page, /^Hobbit: Weapon/);
    await sees(page, 'Which way?');
    assert.deepEqual(await outOfSight(page.locator('.watchers-bar, .way, .card')), []);
  });
}

test('a vote offers a normal quest first, but keeps a level that was picked', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await click(page, 'With friends');
  const course = page.getByRole('combobox', { name: 'Labyrinth' });
  await page.getByLabel('By vote').check();
  assert.equal(await course.inputValue(), 'new normal');
  await page.getByLabel('A race').check();
  assert.equal(await course.inputValue(), 'new easy');
  await course.selectOption('new hard');
  await page.getByLabel('By vote').check();
  assert.equal(await course.inputValue(), 'new hard');
});

test('a teacher puts a quest on the big screen, which has a QR code and no vote', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const screen = await visit(t, server.url);
  await click(screen, 'With friends');
  await screen.getByLabel('By vote').check();
  await click(screen, 'Get a link to share');
  await audit(screen, 'a crowd of one’s own');
  await click(screen, 'Big screen', 'link');
  await screen.waitForFunction(() => document.querySelector('img.qr')?.naturalWidth > 0);
  await sees(screen, '0 of 0 voted');

  const link = `${server.url}watch/${gameId(screen)}`;
  const [ada, bo] = [await visit(t, link, PHONE), await visit(t, link, PHONE)];
  await click(ada, 'Vote for this party');
  await sees(screen, '1 of 2 voted');
  await audit(screen, 'big screen, party');
  await click(bo, /^elf dwarf dwarf/);
  await sees(screen, '2 of 2 voted');
  await click(screen, 'Everyone is here');
  await sees(screen, 'with 2 votes');
  await anyChoice(ada).click();
  await screen.locator('.tally b').waitFor();
  assert.deepEqual(await outOfSight(screen.locator('.card, .way, .advice, .qr')), []);
  await audit(screen, 'big screen, a vote');
  if (await screen.locator('.quest.fighting').count()) {
    for (const phone of [ada, bo]) await click(phone, /^Hobbit: Weapon/);
    await sees(screen, 'Which way?');
    assert.deepEqual(await outOfSight(screen.locator('.card, .way')), []);
  }
});

test('a second tab is no second vote', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const first = await visit(t, `${server.url}#watch?of=house`);
  await sees(first, '0 of 1 voted');
  const second = await openTab(first.context(), first.url());
  await click(second, 'Vote for this party');
  await sees(second, 'with 1 vote');
});

test('a finished quest has a review, and is offered in the lobby', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('quest cellar seed 3', 'none');
  while (ada.scene.phase !== 'over') await ada.followHint();
  const page = await visit(t, server.url);
  await click(page, /^ada: /, 'link');
  await click(page, 'Last move');
  await click(page, 'Review');
  await sees(page, "The worst choice was 'none' at turn 1");
  await audit(page, 'review of a quest');
});

test('a burst of moves is shown one by one', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal();
  const { game } = await ada.send('zero spark');
  const page = await visit(t, `${server.url}watch/${game}`);
  const seen = sees(page, '2 of 3 steps');
  await ada.send(...SPARK);
  await seen;
});

test('a daily ends with a result to share, and its link offers today’s games', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, PHONE);
  await click(page, /^Today’s quest/);
  await say(page, '/resign');
  await sees(page, 'Your streak is 1 day');
  await click(page, 'Share result');
  const text = await page.getByLabel('Your result', { exact: true }).inputValue();
  await audit(page, 'sharing a daily');

  const friend = await visit(t, text.split('\n').at(-1), PHONE);
  await sees(friend, 'No peeking yet');
  await audit(friend, 'a daily’s link');
  await click(friend, /^Today’s quest/);
  await sees(friend, 'Who goes with the hobbit?');
});

test('a big screen and a phone go on to the same next quest', async (t) => {
  const server = await startServer(t, { ...UNHURRIED, 'labyrinths/door.txt': '1,0,100,0,0' });
  const ada = await server.terminal();
  const { game } = await ada.send('crowd door');
  while (ada.scene.phase !== 'over') {
    const { seq, options } = ada.scene;
    await ada.send(options?.at(-1) ?? 'elf');
    if (ada.scene.seq === seq) await ada.until(({ type }) => type === 'scene');
  }
  const screen = await visit(t, `${server.url}watch/${game}#screen`);
  const phone = await visit(t, `${server.url}watch/${game}`, PHONE);
  await click(screen, 'Play again together');
  await click(phone, 'Play again together');
  await sees(screen, '0 of 1 voted');
  await sees(phone, 'The vote stays open while others join.');
  assert.equal(gameId(phone), gameId(screen));
});
