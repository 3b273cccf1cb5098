// A series of Rivals, the mark on bots, and a table's running score.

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
  outOfSight,
  say,
  sees,
  settled,
  submit,
  visit,
} from './support/browser.js';
import { SPARK, crowd, startServer } from './support/server.js';

const UNHURRIED = { 'questline.toml': '[limits]\nround_seconds = 600\nlines_per_second = 0\n' };

/** Gives the standing order, or goes on when dazed, until the game is over. */
async function playOut(page) {
  const result = page.locator('.rivals.ended');
  const move = page.locator('.way.standing, .compass .empty button');
  for (;;) {
    await result.or(move).first().waitFor();
    if (await result.count()) return;
    // The round may close between looking and clicking.
    await move.evaluateAll(([button]) => button?.click());
    await settled(page);
  }
}

const marked = (rows) =>
  rows.evaluateAll((all) =>
    all
      .filter((row) => row.querySelector('.bot'))
      .map((row) =>
        (row.querySelector('bdi') ?? row.querySelector('b')).textContent.replace(/\p{Cf}/gu, ''),
      ),
  );

async function openSeries(page) {
  const offer = page.getByRole('region', { name: 'Rivals' });
  await offer.getByRole('button', { name: 'With friends' }).click();
  await click(page, 'A series', 'radio');
}

test('friends and a bot play a series from the lobby to its rematch', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const owner = await visit(t, server.url);
  await openSeries(owner);
  await audit(owner, 'series form');
  await owner.getByRole('dialog').getByRole('combobox').selectOption('new easy');
  await submit(owner, 'Get a link to share', { Games: '2', 'Minutes a game': '30' });
  await sees(owner, 'easy computers · 2 games · 30 minutes');
  const id = gameId(owner);

  const friend = await visit(t, server.url, SMALL_PHONE);
  await click(friend, /A series of Rivals.*Join/, 'link');
  await sees(friend, 'Take the code');
  const deep = await server.terminal('deep');
  await deep.send(`join ${id}`);
  await sees(owner, '3 racers so far');
  assert.deepEqual(await marked(owner.locator('.lanes li')), ['deep']);
  await audit(owner, 'series gathering');
  await audit(friend, 'series gathering');

  await click(owner, 'Start the series');
  await sees(friend, 'Game 1 of 2');
  await deep.sitDown();
  await owner.locator('.roster .bot').waitFor();
  await owner.reload();
  await sees(owner, 'Round 1');
  assert.deepEqual(await marked(owner.locator('.roster li')), ['deep']);
  assert.deepEqual(await marked(owner.locator('.data tr')), ['deep']);
  await audit(owner, 'series table');
  await audit(friend, 'series table');

  await Promise.all([playOut(owner), playOut(friend), deep.playOut()]);
  await sees(owner, 'You start the next game from the standings.');
  await sees(friend, /You are taken to the next game when .guest1. starts it/);
  assert.equal(
    await friend
      .getByText(/Play again|rating|Scores$/)
      .filter({ visible: true })
      .count(),
    0,
  );
  assert.deepEqual(await outOfSight(friend.locator('main :is(.button, .verdict)')), []);
  await audit(owner, 'series result');
  await audit(friend, 'series result');
  await friend.reload();
  await sees(friend, 'You are taken to the next game');

  await click(owner, 'See the standings', 'link');
  await sees(owner, 'After game 1');
  await audit(owner, 'series between');
  await click(owner, 'Start game 2');
  await sees(friend, 'Game 2 of 2');
  await friend.goBack();
  await click(friend, 'Play on', 'link');
  await sees(friend, 'Game 2 of 2');

  await say(owner, '/finish');
  await sees(owner, 'Only a referee can end a round');
  await deep.sitDown();
  await Promise.all([playOut(owner), playOut(friend), deep.playOut()]);
  await sees(friend, 'The series is over.');
  assert.deepEqual(await outOfSight(friend.locator('main :is(.button, .verdict)')), []);
  await audit(friend, 'series over');
  await click(friend, 'Rematch');
  await sees(friend, '1 racer so far');
  await click(owner, 'Rematch');
  await sees(friend, '2 racers so far');
  await click(owner, 'History', 'link');
  await click(owner, 'Your races');
  await sees(owner, 'Rivals, 2 games');
});

test('one who gives a game up and one who comes late wait, watch, and get a table in the next', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const teacher = await server.terminal('teacher');
  await teacher.send('race rivals rounds 2 referee');
  await crowd(server, 7, 1);
  const page = await visit(t, `${server.url}join/1`, PHONE);
  await teacher.send('start');
  await sees(page, 'Game 1 of 2');
  await click(page, 'Details');
  await click(page, 'Give up');
  await sees(page, 'You stay in the series.');
  await confirm(page, 'Give up');
  await sees(page, 'You gave this game up.');
  await page.reload();
  await sees(page, '0 of 2 tables done');
  await audit(page, 'series waiting');
  await click(page, 'Watch table 2', 'link');
  await sees(page, 'Live');
  await click(page, 'Back to the standings', 'link');
  await click(page, 'Watch table 1', 'link');

  const late = await visit(t, `${server.url}join/1`);
  await submit(late, 'Ask to join', { 'Your name, so that the others know you': 'lena' });
  await sees(late, 'Waiting to be let in');
  await teacher.send('admit lena');
  await sees(late, 'You get a table in game 2.');
  await audit(late, 'series latecomer');

  await teacher.send('finish', 'start');
  await sees(late, 'Game 2 of 2');
  await page.locator('.compass').waitFor();
  await sees(page, 'Game 2 of 2');

  // With no game to wait for, they look on.
  await click(late, 'Give up');
  await confirm(late, 'Give up');
  await click(late, 'Back to the standings', 'link');
  await sees(late, 'You gave this game up.');
});

for (const [size, tables] of [
  [3, 1],
  [20, 5],
  [30, 8],
  [64, 16],
]) {
  test(`the big screen shows ${size} racers with their tables and points`, async (t) => {
    const server = await startServer(t, UNHURRIED);
    const teacher = await server.terminal('teacher');
    await teacher.send('race rivals easy rounds 3 minutes 30 referee');
    const bots = await crowd(server, size, 1);
    const screen = await visit(t, `${server.url}watch/1#screen`);
    const look = async (stage, rows) => {
      await assertLegible(screen, rows);
      assert.deepEqual(await outOfSight(screen.locator('main :is(h3, a, .bot, small)')), []);
      assert.doesNotMatch(await screen.locator('main').textContent(), /%|Best|[Rr]ound \d+ of/);
      await audit(screen, `series of ${size}, ${stage}`);
    };
    const start = async () => {
      await teacher.send('start');
      await Promise.all(bots.map((bot) => bot.sitDown()));
    };
    await sees(screen, `${size} racers so far`);
    await look('gathering', size);

    await start();
    await sees(screen, `0 of ${tables} table`);
    assert.equal(await screen.locator('.tables .bot').count(), size);
    await look('first game', size > 20 ? size : 2 * size);
    await click(screen, 'Watch table 1', 'link');
    await screen.getByRole('columnheader', { name: 'Points' }).waitFor();
    assert.ok(screen.url().endsWith('#screen'));
    if (size === 3) await audit(screen, 'series table on a big screen');
    // It goes back by itself, but only once it has shown the whole game at a person's pace.
    if (size > 3) await click(screen, 'Back to the standings', 'link');
    await Promise.all(bots.map((bot) => bot.playOut()));
    await sees(screen, 'After game 1');
    // The dice are free, so a lone table may have no winner, and then no one has a point.
    const hasPodium = bots.some(({ scene }) => scene.summary.winner);
    if (size <= 20 && hasPodium) await screen.locator('.podium .bot').first().waitFor();
    await look('between', size);

    await start();
    const first = Math.min(...bots.map(({ scene }) => scene.game));
    const atFirst = bots.filter(({ scene }) => scene.game === first);
    await bots.findLast((bot) => tables === 1 || !atFirst.includes(bot)).send('resign');
    if (tables > 1) await Promise.all(atFirst.map((bot) => bot.playOut()));
    await sees(screen, `${tables > 1 ? 1 : 0} of ${tables} table`);
    await sees(screen, 'Resigned');
    // A crowd has its points at its tables, under eight leaders.
    await look('running', size + (size > 20 ? 8 : size));
    assert.equal(await screen.locator('.tables > .playing').count(), Math.max(1, tables - 1));

    await teacher.send('finish', 'finish');
    if (!hasPodium) return sees(screen, 'No one has a point.');
    await sees(screen, /wins!|tie for first!/);
    if (size > 20) await click(screen, 'Podium');
    await screen.locator('.podium').waitFor();
    assert.deepEqual(await outOfSight(screen.locator('.podium :is(bdi, .bot, .plinth)')), []);
    await audit(screen, `series of ${size}, podium`);
  });
}

test('in a crowd, those with no table keep their points in view', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const teacher = await server.terminal('teacher');
  await teacher.send('race rivals referee');
  await crowd(server, 62, 1);
  await teacher.send('start');
  const late = await server.terminal('lena');
  await teacher.send('admit lena');
  await late.send('join 1');
  const screen = await visit(t, `${server.url}watch/1#screen`);
  await sees(screen, 'Not in this game');
  await assertLegible(screen, 63);
  await audit(screen, 'series with a latecomer');
  for (const device of [DESKTOP, SMALL_PHONE]) {
    const page = await visit(t, `${server.url}watch/1`, device);
    await sees(page, 'Not in this game');
    await audit(page, 'series of a crowd');
  }
});

test('a race on a board marks its bot everywhere, and no person', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/race zero spark');
  await sees(page, '1 racer so far');
  const [deep, ada] = [await server.terminal('deep'), await server.terminal('ada')];
  await deep.send('join 1');
  await ada.send('pace on', 'join 1');
  await sees(page, '3 racers so far');
  await click(page, 'Racers');
  assert.deepEqual(await marked(page.locator('.entrants li')), ['deep']);
  await click(page, 'Close');
  await click(page, 'Start the race');
  await deep.send('look', ...SPARK);
  await sees(page, 'Won in 3 steps');
  assert.deepEqual(await marked(page.locator('.data tr')), ['deep']);
  await say(page, '/finish');
  await click(page, 'See the standings', 'link');
  await sees(page, 'Best possible');
  for (const rows of ['.lanes li', '.podium li', '.plays h3']) {
    assert.deepEqual(await marked(page.locator(rows)), ['deep']);
  }
  await audit(page, 'a podium with a bot');
});

test('a rematch ends with the running score, which outlasts a reload', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const page = await visit(t, server.url, SMALL_PHONE);
  const offer = page.getByRole('region', { name: 'Rivals' });
  await offer.getByRole('button', { name: 'With friends' }).click();
  await click(page, 'Get a link to share');
  const deep = await server.terminal('deep');
  const play = async () => {
    await sees(page, 'Start now');
    await deep.send(`join ${gameId(page)}`);
    await click(page, 'Start');
    await deep.until(({ phase }) => phase === 'order');
    await Promise.all([playOut(page), deep.playOut()]);
    await sees(page, 'With an account');
  };
  await play();
  assert.equal(await page.locator('.running-score').count(), 0);
  await click(page, 'Play again together');
  await play();
  const score = /^Wins in 2 games together: [0-2] for \w+ and [0-2] for \w+\.$/;
  await sees(page, score);
  assert.deepEqual(await outOfSight(page.locator('main :is(.button, .running-score)')), []);
  const isTooWide = (line) => line.scrollWidth > line.clientWidth;
  assert.ok(!(await page.locator('.running-score').evaluate(isTooWide)));
  await audit(page, 'running score');
  await page.reload();
  await sees(page, score);
});
