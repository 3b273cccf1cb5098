// Measures the time from a tap to the frame that shows its move, on a phone's screen with Chromium's
// CPU slowed four times, and the time to draw a large class's grid. Give it a release build, in `QUESTLINE`.

import { test } from 'node:test';
import { PHONE, cell, click, say, settled, visit } from '../tests/support/browser.js';
import { pickList, slipsOn, teacherOf } from '../tests/support/classes.js';
import { startServer } from '../tests/support/server.js';

const TAPS = 30;
const SLOWDOWN = 4;
const FILES = {
  'labyrinths/warren.txt': null,
  'boards/deep.txt': `7 7\n${'99 99 99 99 99 99 99\n'.repeat(7)}999`,
  'questline.toml': '[limits]\nround_seconds = 5\n',
};

/** Runs in the page. A message that is posted in a frame's callback arrives once that frame is painted. */
function timeMoves() {
  window.times = [];
  const story = () =>
    document.querySelector('.story .feed > div').childElementCount +
    document.querySelector('.story p:last-child').textContent;
  let tap = null;
  addEventListener('pointerup', ({ timeStamp }) => (tap = { at: timeStamp, story: story() }), true);
  new MutationObserver(() => {
    if (!tap || story() === tap.story) return;
    const { at } = tap;
    tap = null;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => window.times.push(performance.now() - at);
    requestAnimationFrame(() => port2.postMessage(null));
  }).observe(document.body, { childList: true, subtree: true });
}

/** Each starts a game, and gives a way to the next thing to tap, which is null once it is over. */
const GAMES = {
  async 'a board of 7 by 7'(page) {
    await click(page, /^deep/);
    return async () => {
      await cell(page, 3, 3).tap();
      return cell(page, 3, 3);
    };
  },
  async 'a quest in warren'(page) {
    await say(page, '/quest warren seed 4');
    await click(page, 'Set out');
    return async () => {
      if (await page.locator('.quest.ended').count()) return null;
      await click(page, /^Hint/);
      return page.locator('.hinted');
    };
  },
  async 'Rivals for six'(page) {
    await say(page, '/rivals new seed 3');
    await click(page, '6', 'radio');
    await click(page, 'Start');
    return async () => {
      await page.locator('.way.standing, .rivals.ended').waitFor();
      return (await page.locator('.rivals.ended').count()) ? null : page.locator('.way.standing');
    };
  },
};

for (const [name, start] of Object.entries(GAMES)) {
  test(name, async (t) => {
    const server = await startServer(t, FILES);
    const page = await visit(t, server.url, { ...PHONE, reducedMotion: 'no-preference' });
    const next = await start(page);
    await page.evaluate(timeMoves);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    const times = [];
    for (let target; times.length < TAPS && (target = await next());) {
      // A person pauses to think, and the last move's animations end meanwhile.
      await page.waitForTimeout(700);
      await page.evaluate(() => (window.times = []));
      await target.tap();
      times.push(
        await (
          await page.waitForFunction(() => window.times[0], null, { polling: 200 })
        ).jsonValue(),
      );
      await settled(page);
    }
    times.sort((a, b) => a - b);
    const at = (share) => Math.round(times[Math.floor(share * (times.length - 1))]);
    t.diagnostic(
      `${times.length} taps: median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, slowest ${at(1)} ms`,
    );
  });
}

/** Runs in the page, in the lobby. */
function timeGrid(cells) {
  const start = performance.now();
  document.querySelector('nav .to-class').click();
  return new Promise((done) => {
    const look = () => {
      if (document.querySelectorAll('.marks td').length < cells) requestAnimationFrame(look);
      else requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    };
    look();
  });
}

test('a grid of 300 pupils by 20 assignments, on a desktop at full speed', async (t) => {
  const server = await startServer(t);
  const page = await teacherOf(t, server);
  await page.getByLabel('Name of the class').fill('7B');
  await pickList(page, 'list.csv', Array.from({ length: 300 }, (_, n) => `Pupil ${n}`).join('\n'));
  await click(page, 'Make 300 accounts');
  await slipsOn(page);
  for (let n = 0; n < 20; n += 1) await say(page, `/assign week-${n} zero due 2020-01-01`);
  await page.getByText('week-19 is set').waitFor({ state: 'attached' });
  const times = [];
  while (times.length < 5) {
    await page.goto(server.url);
    await page.getByRole('button', { name: /^spark/ }).waitFor();
    times.push(Math.round(await page.evaluate(timeGrid, 300 * 20)));
  }
  t.diagnostic(`median ${times.sort((a, b) => a - b)[2]} ms`);
});
