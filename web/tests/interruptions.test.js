// Every place by every interruption. After each, the page shows what it did, and goes on from there.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, isCutOff, openTab, settled, visit } from './support/browser.js';
import { PLACES } from './support/places.js';
import { startProxy } from './support/proxy.js';
import { startServer } from './support/server.js';

const UNHURRIED = { 'questline.toml': '[limits]\nround_seconds = 600\n' };

async function restart({ page, server, company }, meanwhile) {
  await server.stop('SIGKILL');
  await isCutOff(page);
  meanwhile?.();
  await server.start();
  for (const terminal of company) await terminal.comeBack(server);
}

/** One that moves on to another tab gives that tab. */
const INTERRUPTIONS = {
  async 'a reload'({ page }) {
    await page.reload();
  },

  async 'Back and Forward'({ page }) {
    await page.goBack();
    await settled(page);
    await page.goForward();
  },

  async 'the scores and Back'({ page }) {
    // A big screen has no links.
    if (page.url().endsWith('#screen')) await page.goto(new URL('../#scores', page.url()).href);
    else await click(page, 'Scores', 'link');
    await page.getByRole('heading', { name: 'Scores' }).waitFor();
    await page.goBack();
  },

  async 'a lost network'({ page, proxy }) {
    proxy.isDown = true;
    proxy.cutUnnoticed();
    await page.getByText('cannot be reached').waitFor();
    proxy.isDown = false;
  },

  'a restart': restart,

  async 'an upgrade'(given) {
    const { page, proxy } = given;
    await restart(given, proxy.upgrade);
    await page
      .locator(`script[type=module][src*="${proxy.version}"]`)
      .waitFor({ state: 'attached' });
  },

  async 'a second tab'({ page }) {
    const tab = await openTab(page.context(), page.url());
    if (page.url().includes('/join/')) await click(tab, /^Yes/);
    return tab;
  },
};

/** The words of some parts of the page, without those that change by themselves. */
function wordsOf(parts) {
  const copies = [...document.querySelectorAll(`${parts}, .story`)].map((part) =>
    part.cloneNode(true),
  );
  const passing = copies.flatMap((copy) => [
    ...copy.querySelectorAll('[role=timer], .moment, .tags'),
  ]);
  passing.forEach((part) => part.remove());
  return [location.href, ...copies.map((copy) => copy.textContent)].join('\n');
}

/** Some of a screen may come a moment after the rest. */
async function showsAgain(page, parts, before) {
  const deadline = Date.now() + 20_000;
  const nextFrame = () => new Promise(requestAnimationFrame);
  while ((await page.evaluate(wordsOf, parts)) !== before && Date.now() < deadline) {
    await page.evaluate(nextFrame);
  }
  assert.equal(await page.evaluate(wordsOf, parts), before);
}

for (const [where, reach] of Object.entries(PLACES)) {
  test(where, async (t) => {
    const server = await startServer(t, UNHURRIED);
    const proxy = await startProxy(t, server);
    let people = 0;
    const terminal = () => server.terminal(`friend${++people}x`);

    for (const [what, interrupt] of Object.entries(INTERRUPTIONS)) {
      await t.test(what, async (cell) => {
        const page = await visit(cell, proxy.url);
        const name = `pupil${++people}x`;
        const { company = [], goesOn, shown = 'main' } = await reach({ page, terminal, name });
        await settled(page);
        // A mouse that is left over a board aims a bomb.
        await page.mouse.move(0, 0);
        const hasName = await page.evaluate(() =>
          JSON.stringify({ ...localStorage }).includes('secret'),
        );
        // Someone who has only watched is a new guest each time.
        const parts = hasName ? `${shown}, .me` : shown;
        const before = await page.evaluate(wordsOf, parts);

        const tab = (await interrupt({ page, server, proxy, company })) ?? page;
        await settled(tab);
        await showsAgain(tab, parts, before);
        await goesOn(tab);
      });
    }
  });
}
