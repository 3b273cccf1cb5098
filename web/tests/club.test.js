import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, click, say, sees, settled, SMALL_PHONE, visit } from './support/browser.js';
import { PASSWORD, startServer } from './support/server.js';

const NAME = 'The <i>Thursday</i> Night Bombing Club';
const CONFIG = `name = "${NAME}"\nmotd = "Races at <b>eight</b>.\\nBe kind."\n`;

test('a club shows its name and words as text, and asks a former guest to sign in', async (t) => {
  const server = await startServer(t, { 'questline.toml': CONFIG });
  await (await server.terminal()).send('register ada', PASSWORD, PASSWORD);
  const page = await visit(t, server.url, SMALL_PHONE);
  assert.equal(await page.title(), NAME);
  await sees(page, 'Races at <b>eight</b>.');
  await click(page, /^spark/);

  await server.stop();
  await server.configure(`${CONFIG}guests = false`);
  await server.admin('grant', 'ada');
  await server.start();
  await page.goto(server.url);
  await settled(page);
  await sees(page, 'only accounts play and talk');
  await audit(page, 'the lobby of a club');

  await click(page, 'Play');
  await page.getByRole('alert').getByRole('button', { name: 'Sign in' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill('ada');
  await dialog.getByLabel('Password').fill(PASSWORD);
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  await dialog.waitFor({ state: 'detached' });
  await say(page, 'hello');
  await page.locator('.chat .host').waitFor({ state: 'attached' });
  assert.equal(await page.locator('.banner').count(), 0);
  assert.match(await page.evaluate(() => JSON.stringify({ ...localStorage })), /ada/);
});
