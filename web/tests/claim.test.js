import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, click, say, sees, settled, SMALL_PHONE, submit, visit } from './support/browser.js';
import { PASSWORD, startServer } from './support/server.js';

async function register(page, name) {
  await submit(page, 'Register', {
    Name: name,
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

for (const guests of [true, false]) {
  test(`the link makes the first host across a reload, with guests = ${guests}`, async (t) => {
    const server = await startServer(t, { 'questline.toml': `guests = ${guests}` });
    const link = await server.claimLink();
    const page = await visit(t, link, SMALL_PHONE);
    assert.equal(page.url(), server.url);
    await page.reload();
    await settled(page);
    await audit(page, 'the offer to become the host');
    await click(page, 'Register or sign in');
    await register(page, 'ada');
    await sees(page, 'You are now the host.');
    await say(page, 'hello');
    await page.locator('.chat .host').waitFor({ state: 'attached' });
    assert.equal(await page.locator('.banner').count(), 0);

    await sees(await visit(t, link), 'This server has a host already');
  });
}

test('a link from before a restart says so, and the new one works at once for an account', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, await server.claimLink());
  await sees(page, 'You can become this server’s host.');
  await server.stop();
  await server.start();
  await page.locator('.banner', { hasText: 'questline admin claim' }).waitFor();
  await click(page, 'OK');
  await page.locator('.banner').waitFor({ state: 'detached' });

  await say(page, '/register ada');
  await register(page, 'ada');
  await page.goto(await server.claimLink());
  await sees(page, 'You are now the host.');
});
