// One browser, several tabs, and one pupil after another.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  click,
  confirm,
  myName,
  openTab,
  place,
  say,
  sees,
  settled,
  stored,
  submit,
  visit,
} from './support/browser.js';
import { PASSWORD, startServer } from './support/server.js';

async function register(page, name) {
  await click(page, /^You are/);
  await click(page, 'Register', 'radio');
  await submit(page, 'Register', {
    Name: name,
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function signOut(page) {
  await page.getByRole('button', { name: /^You are/ }).click();
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Sign out' }).click(),
  ]);
}

const secretOf = async (page) =>
  JSON.parse(await page.evaluate(() => localStorage['questline/player'])).secret;

test('a link to join asks whether it is still the same pupil, and enters no one until it knows', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  const first = await visit(t, server.url);
  await register(first, 'ada');
  const profile = first.context();
  await first.close();

  const next = await openTab(profile, `${server.url}join/1`);
  await sees(next, /Are you .ada.\?/);
  await next.reload();
  await click(next, 'Scores', 'link');
  await next.goBack();
  await click(next, 'No, I am someone else');
  await sees(next, 'You are in');
  await teacher.send('standings');
  assert.deepEqual(
    teacher.race.standings.map(({ player }) => player),
    [await myName(next)],
  );
  assert.doesNotMatch(await stored(next), /ada/);
});

test('a teacher who opens the link to join can only watch, and keeps the first tab', async (t) => {
  const server = await startServer(t);
  const teacher = await visit(t, server.url);
  await say(teacher, '/race zero spark referee');
  await sees(teacher, '0 racers so far');
  const second = await openTab(teacher.context(), `${server.url}join/1`);
  await click(second, 'Only watch');
  await (await server.terminal('ada')).send('join 1');
  await sees(second, '1 racer so far');
  await click(teacher, 'Start the race');
  await sees(second, '0 of 1 done');
});

test('a guest can sign out, is shown their code first, and leaves nothing behind', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await say(page, '/name gus');
  await click(page, /^spark/);
  await (await server.terminal('ada')).send('tell gus a secret');
  await page.locator('#say').fill('my answer');
  await click(page, /^You are/);
  await click(page, 'Sign out');
  await sees(page, await secretOf(page));
  await confirm(page, 'Sign out');
  await page.getByRole('button', { name: /^You are guest/ }).waitFor();
  await settled(page);
  assert.doesNotMatch(
    `${await stored(page)} ${await page.locator('body').textContent()}`,
    /gus|a secret|my answer|Continue/,
  );
  assert.equal(await page.locator('#say').inputValue(), '');
});

test('signing out works after another device has taken over, ends the token, and leaves that device alone', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await register(page, 'ada');
  const token = await secretOf(page);
  const elsewhere = await server.terminal();
  await elsewhere.send('login ada', PASSWORD);
  await sees(page, 'on another device');

  await signOut(page);
  await settled(page);
  assert.match(await myName(page), /^guest/);
  await assert.rejects((await server.terminal()).send(`token ${token}`), /has ended/);
  await elsewhere.send('look');
});

test('signing out works while the server is away', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await register(page, 'ada');
  await server.stop();
  await sees(page, 'Reconnecting');
  await page.getByRole('button', { name: /^You are/ }).click();
  await page.getByRole('button', { name: 'Sign out' }).click();
  assert.doesNotMatch(await stored(page), /ada/);
  await server.start();
  await settled(page);
  assert.match(await myName(page), /^guest/);
});

test('what is done in a second tab holds for the first, and for the next visit', async (t) => {
  const server = await startServer(t);
  const first = await visit(t, server.url);
  await say(first, '/name gus');
  await sees(first, 'You are now gus');
  const second = await openTab(first.context(), server.url);
  await sees(first, 'You are playing in another tab');
  await register(second, 'ada');
  await first.getByRole('button', { name: 'You are ada' }).waitFor();
  assert.equal(await myName(await openTab(first.context(), server.url)), 'ada');

  await Promise.all([first.waitForEvent('load'), signOut(second)]);
  await sees(first, 'You are playing in another tab');
  assert.doesNotMatch(await stored(first), /ada|gus/);
  assert.match(await myName(await openTab(first.context(), server.url)), /^guest/);
});

test('a window beside the one that plays watches, and takes the game back when asked', async (t) => {
  const server = await startServer(t);
  const first = await visit(t, server.url);
  await click(first, /^spark/);
  const second = await openTab(first.context(), first.url());
  await sees(first, 'This one only watches');
  await place(second, 3, 1, 1);
  await sees(first, '1 of 3 steps');

  await click(first, 'Play here instead');
  await place(first, 4, 2, 2);
  await sees(second, '2 of 3 steps');
});

test('a tab that opens in the background takes nothing until it is looked at', async (t) => {
  const server = await startServer(t);
  const first = await visit(t, server.url);
  await click(first, /^spark/);
  const second = await first.context().newPage();
  await second.addInitScript(() =>
    Object.defineProperty(document, 'hidden', { value: true, configurable: true }),
  );
  await second.goto(first.url());
  await sees(second, 'You are playing in another tab');
  await place(first, 3, 1, 1);

  await second.evaluate(() => {
    delete document.hidden;
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await place(second, 4, 2, 2);
  await sees(second, '2 of 3 steps');
});

test('a file in the form outlasts a reload, and is gone for the next pupil', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await register(page, 'ada');
  await click(page, 'Hand one in');
  await page.getByLabel('Paste it here').fill('1,0,100,0,0');
  await page.reload();
  await click(page, 'Hand one in');
  assert.equal(await page.getByLabel('Paste it here').inputValue(), '1,0,100,0,0');
  await click(page, 'Close');

  await signOut(page);
  await register(page, 'bo');
  await click(page, 'Hand one in');
  assert.equal(await page.getByLabel('Paste it here').inputValue(), '');
});

test('a browser that an earlier release signed in is still that player', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('zero spark', 'leave');
  const page = await visit(t, server.url);
  const record = JSON.stringify({ name: 'ada', secret: ada.code, usedBy: 0.5 });
  await page.evaluate((value) => localStorage.setItem('questline/player', value), record);
  await page.reload();
  await page.getByRole('link', { name: /spark.*Continue/ }).waitFor();
});

test('a guest who signs out gives up the places that they had kept', async (t) => {
  const server = await startServer(t);
  const teacher = await server.terminal('teacher');
  await teacher.send('race zero spark referee');
  const page = await visit(t, `${server.url}join/1`);
  await click(page, 'Scores', 'link');
  await click(page, /^You are/);
  await click(page, 'Sign out');
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Sign out' }).click(),
  ]);
  await teacher.send('standings');
  assert.deepEqual(teacher.race.standings, []);
});

test('another guest’s code leaves nothing of the last guest, and no command is stored', async (t) => {
  const server = await startServer(t);
  const ada = await server.terminal('ada');
  await ada.send('token code');
  const page = await visit(t, server.url);
  await say(page, '/name gus');
  await sees(page, 'You are now gus');
  await ada.send('tell gus for your eyes');
  await say(page, `login bo ${PASSWORD.replace(' ', '')}`);
  await sees(page, 'looks like a sign-in');
  assert.doesNotMatch(await stored(page), /correct|You are now/);

  await Promise.all([page.waitForEvent('load'), say(page, `/token ${ada.code}`)]);
  await page.getByRole('button', { name: 'You are ada' }).waitFor();
  assert.doesNotMatch(await stored(page), /gus|your eyes/);
});

test('someone who is deleted is told so, and forgotten', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await register(page, 'ada');
  await server.admin('delete', 'ada', '--yes');
  await sees(page, 'A host has deleted you');
  assert.doesNotMatch(await stored(page), /ada/);
});
