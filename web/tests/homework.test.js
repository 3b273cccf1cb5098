import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { PHONE, audit, click, say, sees, visit } from './support/browser.js';
import { PASSWORD, startServer } from './support/server.js';

async function signedIn(t, server, device) {
  const page = await visit(t, server.url, device);
  await click(page, 'Hand one in');
  await click(page, 'Register');
  await page.getByLabel('Name', { exact: true }).fill('Zoë');
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByLabel('The same again').fill(PASSWORD);
  await click(page, 'Register');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  return page;
}

const box = (page) => page.getByLabel('Paste it here');

test('a pasted file is checked, mended, played and withdrawn', async (t) => {
  const server = await startServer(t);
  const page = await signedIn(t, server, PHONE);
  await click(page, 'Hand one in');
  await page.getByLabel('Name', { exact: true }).fill('dot');
  await box(page).fill('1 2\n1\t<b>\n.\nlogout');
  await click(page, 'Check and hand in');
  await sees(page, "Line 2: '<b>' is not a whole number");
  await sees(page, "Line 4: 'logout' is not a whole number");
  await audit(page, 'a refused file');

  await box(page).fill('1\n1\n1\n5');
  await click(page, 'Check and hand in');
  await sees(page, 'Fewest steps 1, proven');
  await sees(page, 'the target of 5 can be beaten');
  await audit(page, 'a stored file');
  await click(page, 'Play it');
  await page.getByRole('heading', { name: /Zoë\/dot/ }).waitFor();

  await page.goto(server.url);
  await page.getByRole('button', { name: /^dot by Zoë/ }).waitFor();
  await click(page, 'Hand one in');
  await click(page, 'Yours', 'radio');
  await sees(page, 'Board · 1×1');
  await audit(page, 'a list of submissions');
  await click(page, 'Withdraw Zoë/dot');
  await click(page, 'Withdraw');
  await sees(page, 'Nothing has been handed in yet');
});

test('a file is read in any encoding, and a typed submit opens the form', async (t) => {
  const page = await signedIn(t, await startServer(t));
  await say(page, '/submit');
  const text = 'Höhle\t\t\t\t\r\n1\t0\t100\t0\t0\r\n';
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const pick = (name, buffer) =>
    page.getByLabel('Or pick a file').setInputFiles({ name, buffer, mimeType: 'text/plain' });
  for (const buffer of [
    utf16,
    utf16.subarray(2),
    Buffer.from(utf16).swap16(),
    Buffer.from(text, 'latin1'),
    Buffer.from(`\ufeff${text}`),
  ]) {
    await box(page).fill('');
    await pick('week 1.csv', buffer);
    await page.waitForFunction(() => document.querySelector('textarea').value);
    assert.equal(await box(page).inputValue(), text.replaceAll('\r', ''));
  }
  await click(page, 'Check and hand in');
  await sees(page, 'Zoë/week-1 is handed in');
  await pick('maze.xlsx', Buffer.from('PK\x03\x04\0\0rest'));
  await sees(page, 'maze.xlsx is not plain text');
});

test('a file that is too large is refused whole, and never cut to fit', async (t) => {
  const page = await signedIn(t, await startServer(t));
  await say(page, '/submit');
  const padded = (lines) => `1,0,100,0,0\n${`#${' '.repeat(99)}\n`.repeat(lines)}2,0,99,0,0`;
  const buffer = Buffer.from(padded(1400));
  await page
    .getByLabel('Or pick a file')
    .setInputFiles({ name: 'big.txt', buffer, mimeType: 'text/plain' });
  await sees(page, 'big.txt is over 64 KiB');
  assert.equal(await box(page).inputValue(), '');

  await page.getByLabel('Name', { exact: true }).fill('big');
  await box(page).fill(padded(700));
  await click(page, 'Check and hand in');
  await sees(page, 'That is over 64 KiB');
});

test('the owner of a race downloads its results', async (t) => {
  const server = await startServer(t, { 'boards/dot.txt': '1\n1\n1\n1' });
  const page = await visit(t, server.url);
  await say(page, '/race zero dot referee');
  await page.getByRole('button', { name: 'Start the race' }).waitFor();
  const zoe = await server.terminal('Zoë');
  await zoe.send('join 1');
  await click(page, 'Start the race');
  await zoe.until(({ type }) => type === 'scene');
  await zoe.send('5 0 0');

  const saving = page.waitForEvent('download');
  await click(page, 'Download the results');
  const saved = await saving;
  assert.equal(saved.suggestedFilename(), 'race-1.csv');
  const csv = await readFile(await saved.path(), 'utf8');
  assert.match(csv, /^\ufeffgame,player,.*\r\n2,Zoë,false,1,zero,dot,won,1,1,\d+,true,.*\r\n$/);
});
