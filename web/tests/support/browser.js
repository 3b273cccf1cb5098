// Chromium, and what the tests ask of a page.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

export const SIDEWAYS_PHONE = { ...PHONE, viewport: { width: 667, height: 375 } };

const TIMEOUT_MS = 30_000;
const LEAST_LEGIBLE_PX = 11;

/** Chromium also logs a dropped line and a refused request, which tests bring about. */
const ON_PURPOSE = /^WebSocket|net::ERR_|status of (403|415|502)/;

const browser = await chromium.launch({
  executablePath: findProgram('chromium', 'chromium-browser'),
  args: ['--disable-gpu', '--disable-quic'],
});
after(() => browser.close());

/**
 * Opens an address in a browser profile of its own. The test fails if a page in that profile
 * throws, breaks the content security policy, or asks for a file that is not there.
 */
export async function visit(test, url, device = DESKTOP) {
  return openTab(await newProfile(test, device), url);
}

/** `onPurpose` matches the errors in the console that are no fault. */
export async function newProfile(test, device = DESKTOP, onPurpose = ON_PURPOSE) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('console', (line) => {
    if (line.type() === 'error' && !onPurpose.test(line.text())) faults.push(line.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the page is connected, and no move is on its way. */
export const settled = (page) => page.locator('.page:not(.stale) main:not(.busy)').waitFor();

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

/** Types a line of talk, or a command after a slash. Where talk opens over the screen, it is closed again. */
export async function say(page, line) {
  const box = page.locator('#say');
  const isSheet = !(await box.isVisible());
  if (isSheet) await click(page, /^Talk/);
  await box.fill(line);
  await box.press('Enter');
  if (isSheet) await page.getByLabel('Close the talk').dispatchEvent('click');
}

/** Presses a button in the dialog that is open. */
export async function confirm(page, name) {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await settled(page);
}

/** Fills in the form that is open, by its labels, and sends it. */
export async function submit(page, verb, fields) {
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
  await page.getByRole('button', { name: verb, exact: true }).click();
}

/** All that the page has in the browser's storage, as text. */
export const stored = (page) =>
  page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

/** Those of some elements that are not wholly in sight, with nothing scrolled, as their texts. */
export const outOfSight = (elements) =>
  elements.evaluateAll((all) => {
    if (all.length === 0) throw new Error('There are no such elements.');
    const isCut = (element) => {
      const box = element.getBoundingClientRect();
      const frames = [{ top: 0, left: 0, right: innerWidth, bottom: innerHeight }];
      for (let outer = element.parentElement; outer; outer = outer.parentElement) {
        if (getComputedStyle(outer).overflow !== 'visible') {
          frames.push(outer.getBoundingClientRect());
        }
      }
      const overhang = ({ top, left, right, bottom }) =>
        Math.max(top - box.top, left - box.left, box.right - right, box.bottom - bottom);
      return box.height === 0 || frames.some((frame) => overhang(frame) > 1);
    };
    return all.filter(isCut).map((element) => element.textContent);
  });

/** Checks that a race's screen has so many rows, each whole and large enough to read. */
export async function assertLegible(screen, racers) {
  const words = screen.locator('.lanes :is(bdi, .result-figure:not(:empty))');
  assert.equal(await screen.locator('.lanes li').count(), racers);
  assert.deepEqual(await outOfSight(words), []);
  const overflows = (all) =>
    all
      .filter((name) => name.offsetWidth > name.parentElement.offsetWidth + 1)
      .map((name) => name.textContent);
  assert.deepEqual(await screen.locator('.lanes bdi').evaluateAll(overflows), []);
  const sizes = await words.evaluateAll((all) =>
    all.map((each) => parseFloat(getComputedStyle(each).fontSize)),
  );
  assert.ok(Math.min(...sizes) >= LEAST_LEGIBLE_PX, `${Math.min(...sizes)} pixels`);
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

export const gameId = (page) => Number(/\/watch\/(\d+)/.exec(page.url())[1]);

/**
 * Checks the screen with axe-core in both themes, and that it does not scroll sideways. If
 * `SCREENSHOTS` names a folder, a picture of the screen goes there.
 */
export async function audit(page, screen) {
  const folder = process.env.SCREENSHOTS;
  if (folder) {
    await page.screenshot({ path: join(folder, `${page.viewportSize().width} ${screen}.png`) });
  }
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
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

/** Waits for the page to say that it is cut off. */
export const isCutOff = (page) => page.locator('.page.stale').waitFor();
