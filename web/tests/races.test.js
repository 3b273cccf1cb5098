// A race's big screen, and running a race from the browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DESKTOP,
  PHONE,
  SMALL_PHONE,
  assertLegible,
  audit,
  click,
  confirm,
  gameId,
  myName,
  newProfile,
  openTab,
  outOfSight,
  place,
  say,
  sees,
  settled,
  submit,
  visit,
} from './support/browser.js';
import { PASSWORD, SPARK, crowd, startServer } from './support/server.js';

const giveName = (page, name) =>
  submit(page, 'Ask to join', { 'Your name, so that the others know you': name });

test('the big screen shows 64 names and totals at once, and ties as ties', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee open minutes 5 rounds 2');
  const screen = await visit(t, `${server.url}watch/1#screen`);
  await sees(screen, `${new URL(server.url).host}/join/1`);
  await screen.getByRole('img', { name: 'QR code' }).evaluate((image) => image.decode());
  const racers = await crowd(server, 64, 1);
  await sees(screen, '64 racers so far');
  await assertLegible(screen, 64);
  await audit(screen, 'big screen, gathering');

  await teacher.send('start');
  await racers[1].send('look', SPARK[0]);
  await sees(screen, 'Priya11 plays Bomb 3');
  assert.match(await screen.locator('.lanes li').first().textContent(), /Priya11 bot[1-9]0%$/);
  assert.match(await screen.getByRole('timer').textContent(), /^[45]:\d\d left$/);
  for (const racer of racers.slice(2, 14)) await racer.send('look', ...SPARK);
  await sees(screen, '12 of 64 done');
  const places = screen.locator('.lanes .place:not(:empty)');
  assert.deepEqual(await places.allTextContents(), Array(12).fill('=Tied 1'));
  await assertLegible(screen, 64);
  await audit(screen, 'big screen, running');

  await teacher.send('finish');
  await sees(screen, 'After round 1: 12 share the lead');
  await assertLegible(screen, 64);
  assert.deepEqual(await places.allTextContents(), Array(12).fill('=Tied 1'));
  await audit(screen, 'big screen, between rounds');

  await click(screen, 'Podium');
  await sees(screen, 'Best possible');
  assert.equal(await screen.locator('.podium bdi').count(), 12);
  await click(screen, 'Next move');
  await sees(screen, 'Bomb 3 at row 0, column 0');
  assert.deepEqual(await outOfSight(screen.locator('.podium bdi, .plays table')), []);
  await audit(screen, 'big screen, podium of a crowd');

  await teacher.send('start');
  await sees(screen, '0 of 64 done');
  await teacher.send('finish');
  await sees(screen, '12 tie for first');
  await assertLegible(screen, 64);
});

test('winners who tie stand in the middle of the podium', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee rounds 2');
  const racers = await crowd(server, 3, 1);
  await teacher.send('start');
  for (const racer of racers.slice(0, 2)) await racer.send('look', ...SPARK);
  // A cell at a time takes more steps than the target.
  const { board } = await racers[2].send('look');
  const singles = board.flatMap((values, row) =>
    values.flatMap((value, col) => Array(value).fill(`5 ${row} ${col}`)),
  );
  await racers[2].send(...singles);
  await teacher.send('finish');

  for (const device of [DESKTOP, SMALL_PHONE]) {
    const screen = await visit(t, `${server.url}watch/1#screen`, device);
    await screen.locator('.podium .rank-3 bdi').waitFor();
    assert.equal(await screen.locator('.podium .rank-1 bdi').count(), 2);
    const middleOf = async (selector) => {
      const { x, width } = await screen.locator(selector).boundingBox();
      return x + width / 2;
    };
    const offset = (await middleOf('.podium .rank-1')) - (await middleOf('.podium'));
    assert.ok(Math.abs(offset) < 1, `${offset} pixels`);
    await audit(screen, 'a podium with a tie');
  }
});

test('a result leads to the next round, says how the series ended, and keeps the way to a rematch', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee rounds 2');
  const page = await visit(t, `${server.url}join/1`, SMALL_PHONE);
  await teacher.send('start');
  await sees(page, '0 of 3 steps');
  for (const move of SPARK) await say(page, `/${move}`);
  await sees(page, 'Your place: 1 of 1, with 1 point.');
  await audit(page, 'a result between rounds');
  await teacher.send('start');
  await sees(page, 'Round 2 of 2');

  await page.goBack();
  await sees(page, 'your next has begun');
  await page.reload();
  await click(page, 'Play on', 'link');
  await sees(page, 'Round 2 of 2');
  await teacher.send('finish');
  await sees(page, 'The race is over. Your place: 1 of 1');

  await teacher.send('rematch');
  await sees(page, 'Join the rematch');
  await page.reload();
  await sees(page, 'Join the rematch');
  assert.deepEqual(await outOfSight(page.locator('main .button')), []);
  await audit(page, 'a result with a rematch');
  await click(page, 'Join the rematch', 'link');
  await sees(page, 'You are in');
});

test('the big screen opens beside its teacher, stays awake, follows a rematch, and says when it is cut off', async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    // A blank tab has none.
    if (!navigator.wakeLock) return;
    navigator.wakeLock.request = async (type) => {
      document.documentElement.dataset.lock = type;
      return { release() {} };
    };
  });
  const teacher = await openTab(profile, server.url);
  await say(teacher, '/race zero spark referee');
  await click(teacher, 'Big screen');
  const opening = profile.waitForEvent('page');
  await click(teacher, 'Open it in a new tab', 'link');
  const screen = await opening;
  await screen.locator('html[data-lock=screen]').waitFor();
  await click(teacher, 'Close');

  const ada = await server.terminal('ada');
  await ada.send('join 1');
  await click(teacher, 'Start the race');
  await ada.send('look', ...SPARK);
  await sees(screen, /ada.? wins!/);
  await sees(screen, 'Best possible');
  await audit(screen, 'big screen, podium');
  await click(teacher, 'Rematch');
  await sees(screen, '0 racers so far');
  assert.equal(screen.url(), `${teacher.url()}#screen`);

  await click(screen, 'Full screen');
  await server.stop();
  await sees(screen, 'The server cannot be reached');
});

test('an owner runs a series, admits a latecomer, removes a racer and has a rematch', async (t) => {
  const server = await startServer(t, { 'boards/one.txt': '1\n1\n1\n1\n' });
  const owner = await visit(t, server.url);
  await owner
    .getByRole('region', { name: 'Set All to Zero' })
    .getByRole('button', { name: 'With friends' })
    .click();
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
  await audit(late, 'late');
  await giveName(late, 'lena');
  await sees(owner, 'lena asks to join');
  await audit(late, 'waiting to be let in');
  await owner.reload();
  await click(owner, 'Admit lena');
  await sees(late, 'Restart');
  await click(owner, 'Racers');
  await click(owner, 'Remove pest');
  await confirm(owner, 'Remove');
  await sees(owner, 'pest is out of the race');
  await click(owner, 'Close');
  await place(late, 5, 0, 0);
  await sees(owner, 'After round 1');
  await sees(owner, '1 point');

  await click(late, 'Review');
  await sees(late, 'can be cleared in 1 step');
  await click(owner, 'Start round 2');
  await sees(late, 'Round 2 of 2');
  await click(owner, 'End the round');
  await confirm(owner, 'End the round');
  await sees(owner, 'wins!');

  await click(owner, 'Rematch');
  await sees(late, 'wants a rematch');
  await click(late, 'Join', 'link');
  await sees(owner, '1 racer so far');
  await click(late, 'History', 'link');
  await click(late, 'Your races');
  await late.getByRole('row').filter({ hasText: 'Won by' }).getByRole('link').click();
  await sees(late, 'wins!');
  await sees(owner, '1 racer so far');
});

test('a round that starts while a racer is cut off takes them in, and only once', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  const page = await visit(t, `${server.url}join/1`);
  await click(page, 'Scores', 'link');
  const scores = page.url();
  await page.goto('about:blank');
  await teacher.send('start');
  await page.goto(scores);
  await sees(page, 'Restart');

  await click(page, 'Back to the lobby', 'link');
  await page.reload();
  await click(page, /Your race on spark/, 'link');
  await sees(page, 'Restart');
});

test('a table that starts calls a racer, and leaves them in their round', async (t) => {
  const server = await startServer(t);
  const [teacher, ada, bo] = await Promise.all(
    ['teacher', 'ada', 'bo'].map((name) => server.terminal(name)),
  );
  await teacher.send('race zero spark referee');
  await ada.send('rivals new');
  await bo.send('rivals new');
  const page = await visit(t, server.url);
  for (const id of [2, 3, 1]) {
    await say(page, `/join ${id}`);
    await page.waitForURL(`**/watch/${id}`);
    await click(page, 'Scores', 'link');
  }
  await teacher.send('start');
  await sees(page, '0 of 3 steps');
  const round = page.url();

  await page.goto('about:blank');
  await bo.send('start');
  await page.goto(round);
  await sees(page, '0 of 3 steps');

  await ada.send('start');
  const call = page.locator('.summons', { hasText: 'ada has started' });
  await call.waitFor();
  assert.equal(page.url(), round);
  await call.getByRole('link', { name: 'Join' }).click();
  await page.locator('.compass').waitFor();
  assert.equal(gameId(page), 2);
});

test('an owner who renames after a race can still download its results', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/name teacher');
  await say(page, '/race zero spark referee');
  await sees(page, '0 racers so far');
  await (await server.terminal('ada')).send('join 1');
  await click(page, 'Start the race');
  await click(page, 'End the race');
  await confirm(page, 'End the race');
  await say(page, '/name miss');
  await page.getByRole('button', { name: 'You are miss' }).waitFor();
  await sees(page, 'Download the results');
});

test('a double click on Remove removes no one, and a new code shows in sight', async (t) => {
  const server = await startServer(t);
  await (await server.terminal()).send('register teacher', PASSWORD, PASSWORD);
  await server.admin('grant', 'teacher');
  const page = await visit(t, server.url);
  await say(page, '/login teacher');
  await submit(page, 'Sign in', { Name: 'teacher', Password: PASSWORD });
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await say(page, '/race zero spark referee');
  await sees(page, '0 racers so far');
  await crowd(server, 30, gameId(page));
  await sees(page, '30 racers so far');

  await click(page, 'Racers');
  await page.getByRole('button', { name: 'Remove Al10' }).dblclick({ delay: 50 });
  await confirm(page, 'Cancel');
  assert.equal(await page.locator('.entrants li').count(), 30);
  await click(page, 'New code for Zoë38');
  await confirm(page, 'Show the code');
  await sees(page, /^(\w{4}-){3}\w{4}$/);
  assert.deepEqual(await outOfSight(page.locator('.new-code')), []);

  // Of two guests of one name, the server would pick the one who has gone.
  await confirm(page, 'Done');
  const [gone, kim] = [await server.terminal('kim'), await server.terminal()];
  await gone.send('join 1');
  await gone.quit();
  await kim.send('name kim', 'join 1');
  await sees(page, '32 racers so far');
  await click(page, `New code for kim (${kim.race.standings.at(-1).handle})`);
  const oldCode = kim.code;
  await confirm(page, 'Show the code');
  await sees(page, /^(\w{4}-){3}\w{4}$/);
  await kim.send('name');
  assert.notEqual(kim.code, oldCode);
  assert.equal(await page.locator('.new-code').textContent(), kim.code);
});

test('a referee finds an empty gathering in the lobby, and can call it off', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/race zero spark referee');
  await click(page, 'Lobby', 'link');
  await click(page, /A race on spark.*Return/, 'link');
  await click(page, 'Call the race off');
  await confirm(page, 'Call the race off');
  await sees(page, 'Called off');
});

test('in a gathering of 30, a phone sees that it is in, and leaves only when asked', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  await crowd(server, 30, 1);
  const page = await visit(t, `${server.url}join/1`, SMALL_PHONE);
  assert.deepEqual(await outOfSight(page.locator('.standing-by, .name-form')), []);
  await audit(page, 'in a gathering');
  await click(page, 'Leave the race');
  await confirm(page, 'Leave');
  await page.getByRole('link', { name: /A race on spark.*Join/ }).waitFor();
});

test('racers and the big screen are told who ran out of time and who was removed', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  const slow = await visit(t, `${server.url}join/1`, PHONE);
  const pest = await visit(t, `${server.url}join/1`, PHONE);
  const name = await myName(pest);
  await teacher.send('start');
  await sees(pest, '0 of 3 steps');
  await teacher.send(`remove ${name}`, 'finish');
  await sees(pest, 'ended this game');
  await sees(slow, 'Out of time');
  await slow.reload();
  await settled(slow);
  await sees(slow, 'Out of time');
  const screen = await visit(t, `${server.url}watch/1`);
  await sees(screen, 'Out of time');
  await sees(screen, '1 racer removed');
});

test('two racers of one name are told apart, and a latecomer who renames can still be admitted', async (t) => {
  const server = await startServer(t);
  const teacher = await visit(t, server.url);
  await say(teacher, '/race zero spark referee rounds 2');
  await sees(teacher, '0 racers so far');
  const asKim = async () => {
    const page = await visit(t, `${server.url}join/1`);
    await submit(page, 'Save', { 'Your name, so that the others know you': 'Kim' });
    await page.getByRole('button', { name: 'You are Kim' }).waitFor();
    return page;
  };
  await (await asKim()).goto('about:blank');
  const kim = await asKim();
  await sees(kim, 'Kim (guest3)');
  assert.equal(await kim.locator('.lanes .mine').count(), 1);
  await click(teacher, 'Start the race');
  await kim.goto(`${server.url}watch/1`);
  await sees(kim, 'Restart');

  const late = await visit(t, `${server.url}join/1`);
  await giveName(late, 'Latey');
  await say(late, '/name Larry');
  await sees(late, 'You are now Larry');
  await click(teacher, 'Admit Latey');
  await sees(late, 'Restart');

  await click(teacher, 'Racers');
  await click(teacher, 'Remove Kim (guest3)');
  await confirm(teacher, 'Remove');
  await sees(kim, 'You are no longer in this race.');
  await click(kim, 'See the standings', 'link');
  await sees(kim, '1 racer removed');
  assert.equal(await kim.getByRole('link', { name: 'Ask to join' }).count(), 0);
});
