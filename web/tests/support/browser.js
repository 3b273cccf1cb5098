// Chromium, and what the tests ask of a page.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

const PATIENCE_MS = 30_000;

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);
assert.ok(executablePath, 'These tests need chromium on the PATH.');

const browser = await chromium.launch({
  executablePath,
  args: ['--disable-gpu', '--disable-quic'],
});
after(() => browser.close());

/**
 * Opens an address in a browser profile of its own. The test fails if a page in that profile
 * throws, breaks the content security policy, or asks for a file that is not there.
 */
export async function visit(test, url, device = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('console', (line) => {
    // Chromium also logs a dropped line and a refused file, which tests bring about on purpose.
    const isExpected = line.text().startsWith('WebSocket') || line.text().includes('status of 415');
    if (line.type() === 'error' && !isExpected) faults.push(line.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return openTab(context, url);
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the page is connected, and no move is on its way. */
export const settled = (page) => page.locator('.columns:not(.stale) main:not(.busy)').waitFor();

/** Waits until some words are on the screen. */
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

export async function click(page, name, role = 'button') {
  await page
    .getByRole(role, { name, exact: typeof name === 'string' })
    .first()
    .click();
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

/** Types a line of talk, or a command after a slash. */
export async function say(page, line) {
  await page.locator('#say').fill(line);
  await page.locator('#say').press('Enter');
}

export const cell = (page, row, col) =>
  page.locator('main tbody tr').nth(row).locator('td').nth(col);

/** The board as shown, with a string for each row. */
export function board(page) {
  return page
    .locator('main .board tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll('.value')].map((n) => n.textContent).join(' ')),
    );
}

/** Places a bomb with the mouse, centred on a cell. */
export async function place(page, bomb, row, col) {
  await page.getByRole('radio', { name: `Bomb ${bomb}:` }).check();
  await cell(page, row, col).click();
  await settled(page);
}

export const myName = (page) => page.locator('.me bdi').textContent();

export const gameId = (page) => Number(/\/watch\/(\d+)$/.exec(page.url())[1]);

/** Checks the screen with axe-core in both themes, and that it does not scroll sideways. */
export async function audit(page, screen) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const runOnly = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const options = { runOnly, resultTypes: ['violations'], preload: false };
    const { violations } = await page.evaluate((given) => window.axe.run(given), options);
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    assert.deepEqual(found, [], `${screen}, ${colorScheme}`);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${screen} is ${width} wide`);
}
