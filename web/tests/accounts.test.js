import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  click,
  myName,
  place,
  say,
  sees,
  settled,
  stored,
  submit,
  visit,
} from './support/browser.js';
import { PASSWORD, startServer } from './support/server.js';

const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

async function nameAfterReload(page) {
  await page.reload();
  await settled(page);
  return myName(page);
}

test('an account stays signed in by a token, until it signs out', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  await click(page, /^You are/);
  await click(page, 'Register', 'radio');
  await submit(page, 'Register', {
    Name: 'ada',
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await closed(page);
  assert.equal(await nameAfterReload(page), 'ada');
  await sees(page, '1 of 3 steps');
  assert.ok(!(await stored(page)).includes(PASSWORD));

  await click(page, /^You are/);
  await page.getByText('Change your password').click();
  const next = 'battery staple';
  await submit(page, 'Change password', {
    'Current password': PASSWORD,
    'New password': next,
    'The same again': next,
  });
  await closed(page);
  assert.equal(await nameAfterReload(page), 'ada');

  await click(page, /^You are/);
  await click(page, 'Sign out');
  await page.getByRole('button', { name: /^You are guest/ }).waitFor();
  assert.match(await nameAfterReload(page), /^guest/);
});

test('a typed login opens the form, and a token that has ended makes a guest', async (t) => {
  const server = await startServer(t);
  const terminal = await server.terminal();
  await terminal.send('register ada', PASSWORD, PASSWORD);
  const page = await visit(t, server.url);
  await say(page, '/login ada');
  await submit(page, 'Sign in', { Name: 'ada', Password: 'not the one' });
  await sees(page, 'Check the name and the password.');
  assert.doesNotMatch(await page.locator('.problem').textContent(), /[Tt]ype|'/);
  await submit(page, 'Sign in', { Password: PASSWORD });
  await closed(page);
  assert.equal(await myName(page), 'ada');

  const elsewhere = await server.terminal();
  await elsewhere.send('login ada', PASSWORD, 'password', PASSWORD, 'another one', 'another one');
  await sees(page, 'on another device');
  await page.reload();
  await sees(page, 'has expired');
  await settled(page);
  assert.match(await myName(page), /^guest/);
});

test('a guest who owns a gathering keeps it through a wrong password and a sign-in', async (t) => {
  const server = await startServer(t);
  await (await server.terminal()).send('register ada', PASSWORD, PASSWORD, 'logout');
  const page = await visit(t, server.url);
  await say(page, '/race zero spark');
  await sees(page, '1 racer so far');
  await (await server.terminal('bo')).send('join 1');
  await sees(page, '2 racers so far');

  await say(page, '/login ada');
  await submit(page, 'Sign in', { Name: 'ada', Password: 'not the one' });
  await page.locator('.problem:not(:empty)').waitFor();
  await submit(page, 'Sign in', { Password: PASSWORD });
  await closed(page);
  await sees(page, /run by .?ada/);
  await click(page, 'Start the race');
  await sees(page, '0 of 3 steps');
  assert.equal(await nameAfterReload(page), 'ada');
});

test('a sign-in typed into the talk box is not passed on, and the speaker is told why', async (t) => {
  const server = await startServer(t);
  await (await server.terminal()).send('register ada', PASSWORD, PASSWORD);
  const [page, listener] = [await visit(t, server.url), await visit(t, server.url)];
  await say(page, '/name gus');
  await page.waitForFunction(() => JSON.stringify({ ...localStorage }).includes('secret'));
  const [code] = /\w{4}-\w{4}-\w{4}-\w{4}/.exec(await stored(page));
  await say(page, `resume ${code}`);
  await sees(page, 'looks like a resume code');
  assert.equal(await page.locator('#say').inputValue(), `resume ${code}`);
  await say(page, `login ada ${PASSWORD}`);
  await sees(page, 'looks like a sign-in');
  await say(page, 'hello');
  await sees(listener, 'hello');
  assert.equal(await listener.locator('.feed .chat').count(), 1);
});

test('an account gets a token for its bot, and stays signed in itself', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/register ada');
  await submit(page, 'Register', {
    Name: 'ada',
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await closed(page);
  await click(page, /You are/);
  await page.getByText('A token for your bot').click();
  await click(page, 'Make a token');
  const token = await page.getByRole('dialog').locator('code').innerText();
  assert.equal(await nameAfterReload(page), 'ada');
  await (await server.terminal()).send(`token ${token}`);
  await sees(page, 'You are playing on another device.');
});

test('a secret that is asked for in the command box is shown in the dialog', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/token code');
  await sees(page, /Yours is \w{4}-\w{4}/);
  await click(page, 'Register', 'radio');
  await submit(page, 'Register', {
    Name: 'ada',
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await closed(page);
  await say(page, '/token bot');
  await sees(page, 'A token for your bot');
});

test('a word that is no resume code leaves a guest who they were', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await click(page, /^spark/);
  await place(page, 3, 1, 1);
  await click(page, /^You are/);
  await click(page, 'Code', 'radio');
  await submit(page, 'Continue here', { 'Resume code': 'code' });
  await sees(page, 'That is not a resume code.');
  await page.reload();
  await sees(page, 'Undo');
  await sees(page, '1 of 3 steps');
});
