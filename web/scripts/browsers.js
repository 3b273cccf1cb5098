// Plays each game once in Firefox and in WebKit, with the mouse. If `SCREENSHOTS` names a folder,
// pictures go there.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../tests/support/server.js';
import { openFirefox, openWebKit } from './engines.js';

const TIMEOUT_MS = 30_000;

/** Two clicks on one spot within this time are a double click, of which the page takes one. */
const DOUBLE_CLICK_MS = 600;

/** Runs in the page: the middle of the first match that has these words, once the page is at rest. */
function middleOf([selector, words]) {
  if (!document.querySelector('.page:not(.stale) main:not(.busy)')) return null;
  const element = [...document.querySelectorAll(selector)].find((each) =>
    each.textContent.includes(words),
  );
  element?.scrollIntoView({ block: 'nearest' });
  const box = element?.getBoundingClientRect();
  return box?.height
    ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }
    : null;
}

function player(browser, name) {
  let last = {};
  const has = (selector, words = '') => browser.run(middleOf, [selector, words]);
  const find = async (selector, words) => {
    for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline;) {
      const point = await has(selector, words);
      if (point) return point;
    }
    return assert.fail(`No ${selector} with '${words ?? ''}' came.`);
  };
  const click = async (selector, words) => {
    const point = await find(selector, words);
    if (point.x === last.x && point.y === last.y) await sleep(DOUBLE_CLICK_MS);
    last = point;
    await browser.clickAt(point);
  };
  const look = async (screen) => {
    const background = await browser.run(
      () => getComputedStyle(document.body).backgroundColor,
      null,
    );
    assert.notEqual(background, 'rgba(0, 0, 0, 0)');
    while (await browser.run(() => document.getAnimations().length, null)) await sleep(100);
    const folder = process.env.SCREENSHOTS;
    if (folder) await writeFile(join(folder, `${name} ${screen}.png`), await browser.picture());
  };
  return { has, find, click, look };
}

const GAMES = {
  async 'Set All to Zero'({ click, find, look }) {
    await click('.course', 'spark');
    const moves = [
      [3, 1, 1],
      [4, 2, 2],
      [5, 2, 1],
    ];
    for (const [steps, [bomb, row, col]] of moves.entries()) {
      await find('.meter', `${steps} of 3`);
      await click(`[aria-label^="Bomb ${bomb}:"]`);
      await click(`#cell-${row}-${col}`);
    }
    await find('.verdict', 'Your first win');
    await look('board');
  },

  async 'Fellowship of Code'({ click, find, has, look }) {
    await click('.course', 'cellar');
    await click('button', 'Set out');
    await find('.headline');
    do {
      await click('.headline .button');
      await click('.hinted');
      await find('.quest:not(:has(.hinted))');
    } while (!(await has('.quest.ended')));
    await find('.verdict');
    await look('quest');
  },

  async Rivals({ click, find, has, look }) {
    await click('.for-rivals .primary');
    await click('button', 'Start');
    await find('.compass');
    await look('rivals');
    // While the party is dazed there is no way to pick, and the game may end meanwhile.
    while (!(await has('.rivals.ended'))) await click('.way.standing, .rivals.ended .question');
    await find('.button', 'Play again');
  },
};

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(name, async (t) => {
    const server = await startServer(t, { 'questline.toml': '[limits]\nround_seconds = 5\n' });
    const browser = await open(t);
    for (const [game, play] of Object.entries(GAMES)) {
      await t.test(game, async () => {
        await browser.goto(server.url);
        await play(player(browser, name));
      });
    }
  });
}
