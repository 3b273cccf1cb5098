// A race's big screen, and running a race from the browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, audit, click, gameId, myName, place, say, sees, visit } from './support/browser.js';
import { startServer } from './support/server.js';

const SPARK = ['3 0 0', '4 2 2', '5 2 1'];

/** Whether every one of these elements is wholly within the window. */
const areInView = (elements) =>
  elements.evaluateAll((all) =>
    all.every((each) => {
      const { right, bottom, height } = each.getBoundingClientRect();
      return height > 0 && right <= innerWidth && bottom <= innerHeight;
    }),
  );

test('the big screen shows the way in, then 64 racers at once, and then the podium', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee open minutes 5');
  const screen = await visit(t, `${server.url}watch/1`);
  await sees(screen, `${new URL(server.url).host}/join/1`);
  await screen.getByRole('img', { name: 'QR code' }).evaluate((image) => image.decode());
  const racers = await Promise.all(Array.from({ length: 64 }, (_, n) => server.terminal(`p${n}x`)));
  await Promise.all(racers.map((racer) => racer.send('join teacher')));
  await sees(screen, '64 racers so far');
  assert.ok(await areInView(screen.locator('.racers li')));

  await teacher.send('start');
  await racers[7].send('look', SPARK[0]);
  await sees(screen, 'p7x plays Bomb 3');
  const lanes = screen.getByRole('list', { name: 'Standings' }).getByRole('listitem');
  assert.match(await lanes.first().textContent(), /p7x[1-9]0%$/);
  assert.ok((await lanes.count()) === 64 && (await areInView(lanes)));
  assert.match(await screen.getByRole('timer').textContent(), /^[45]:\d\d left$/);
  await audit(screen, 'running');

  await racers[7].send(...SPARK.slice(1));
  await teacher.send('finish');
  await sees(screen, /p7x.? wins!/);
  await sees(screen, 'Best possible');
  await click(screen, 'Next move');
  await sees(screen, 'Bomb 3 at row 0, column 0');
  await audit(screen, 'podium');
});

test('an owner runs a series, admits a latecomer, removes a racer and has a rematch', async (t) => {
  const server = await startServer(t, { 'boards/one.txt': '1\n1\n1\n1\n' });
  const owner = await visit(t, server.url);
  await owner.getByRole('button', { name: 'With friends' }).last().click();
  await owner.getByRole('dialog').getByRole('combobox').selectOption('one');
  await owner.getByLabel('Rounds').fill('2');
  await owner.getByLabel('Referee it').check();
  await click(owner, 'Get a link to share');
  await sees(owner, '0 racers so far');
  const id = gameId(owner);
  const pest = await server.terminal('pest');
  await pest.send(`join ${id}`);
  await click(owner, 'Start the race');

  const late = await visit(t, `${server.url}join/${id}`, PHONE);
  await click(owner, /^Admit guest/);
  await click(late, 'Join now', 'link');
  await click(owner, 'Racers');
  await click(owner, 'Remove pest');
  await sees(owner, 'pest is out of race');
  await click(owner, 'Close');
  await place(late, 5, 0, 0);
  await sees(owner, 'After round 1');
  await sees(owner, '1 point');

  await owner.reload();
  await click(owner, 'Start round 2');
  await sees(late, 'Round 2 of 2');
  await click(owner, 'End the round');
  await owner.getByRole('dialog').getByRole('button', { name: 'End the round' }).click();
  await sees(owner, 'wins!');

  await click(owner, 'Rematch');
  await sees(late, 'wants a rematch');
  await click(late, 'Rematch');
  await sees(owner, '1 racer so far');
  await click(late, 'History', 'link');
  await click(late, 'Leave');
  await click(late, 'Your races');
  await click(late, 'Series of 2', 'link');
  await sees(late, 'wins!');
});

test('a referee keeps a gathering through the lobby, and can call it off', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/race zero spark referee');
  await sees(page, '0 racers so far');
  await (await server.terminal('bo')).send('join 1');
  await click(page, 'Lobby', 'link');
  await sees(page, 'Here now');
  await page.goBack();
  await click(page, 'Call the race off');
  await page.getByRole('dialog').getByRole('button', { name: 'Call the race off' }).click();
  await sees(page, 'Called off');
});

test('racers and the big screen are told who ran out of time and who was removed', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  const slow = await visit(t, `${server.url}join/1`, PHONE);
  const pest = await visit(t, `${server.url}join/1`, PHONE);
  await click(slow, 'Leave the race', 'link');
  await sees(slow, 'Leave before the start?');
  await click(slow, 'Cancel');
  await teacher.send('start');
  await sees(pest, '0 of 3 steps');
  await teacher.send(`remove ${await myName(pest)}`, 'finish');
  await sees(pest, 'ended this game');
  await sees(slow, 'Out of time');
  const screen = await visit(t, `${server.url}watch/1`);
  await sees(screen, 'Out of time');
  await sees(screen, '1 racer removed');
});
