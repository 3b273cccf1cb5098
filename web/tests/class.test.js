// A teacher's term, with no shell.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import {
  DESKTOP,
  SMALL_PHONE,
  audit,
  click,
  confirm,
  myName,
  newProfile,
  openTab,
  sees,
  settled,
  say,
  stored,
  submit,
  visit,
} from './support/browser.js';
import { pickList, slipsOn, teacherOf } from './support/classes.js';
import { SPARK, startServer } from './support/server.js';

const CANVAS = await readFile('../tests/data/lists/canvas.csv');

async function classOfThree(t, server, device) {
  const teacher = await teacherOf(t, server, device);
  await teacher.getByLabel('Name of the class').fill('Year 7');
  await pickList(teacher, 'canvas.csv', CANVAS);
  await click(teacher, 'Make 3 accounts');
  const slips = await slipsOn(teacher);
  await click(teacher, 'Go to the class', 'link');
  return [teacher, slips];
}

async function signIn(page, { name, password }) {
  await submit(page, 'Sign in', { Name: name, Password: password });
  await page.getByLabel('Password').waitFor({ state: 'detached' });
  await settled(page);
}

async function setHomework(teacher, task, fields, choose = () => {}) {
  await click(teacher, 'Set homework');
  await click(teacher, task, 'radio');
  await choose(teacher.getByRole('dialog'));
  await submit(teacher, 'Set it', fields);
  await teacher.getByRole('dialog').waitFor({ state: 'detached' });
  await settled(teacher);
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, name)]);
  return readFile(await download.path());
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: SMALL_PHONE })) {
  test(`from the list to the gradebook, across a restart, on a ${size}`, async (t) => {
    const server = await startServer(t);
    const inTokyo = { ...device, timezoneId: 'Asia/Tokyo' };
    const teacher = await teacherOf(t, server, inTokyo);
    await teacher.getByLabel('Name of the class').fill('Year 7');
    await pickList(teacher, 'canvas.csv', CANVAS);
    await sees(teacher, 'Christopher_F');
    await sees(teacher, 'Passed over: not a pupil');
    await audit(teacher, 'a class list');
    await click(teacher, 'Make 3 accounts');
    const slips = await slipsOn(teacher);
    await audit(teacher, 'slips');
    await click(teacher, 'Go to the class', 'link');

    await setHomework(
      teacher,
      'Solve a puzzle',
      { Name: 'week-1', 'Due on': '2999-07-02' },
      async (dialog) => {
        await dialog.getByRole('combobox').selectOption('spark');
        await audit(teacher, 'setting homework');
      },
    );
    await setHomework(teacher, 'Make one', {
      Name: 'week-2',
      'Least number of cells': '4',
      'Due on': '2020-01-01',
    });

    const ada = await visit(t, `${server.url}signin`, { ...device, timezoneId: 'Europe/London' });
    await audit(ada, 'signing in from a slip');
    await signIn(ada, slips[0]);
    await sees(ada, /Due .*2999.* 3:59.PM/);
    await audit(ada, 'homework in the lobby');
    await click(ada, 'Start week-1');
    assert.equal(await ada.getByRole('button', { name: 'Hint' }).count(), 0);
    for (const move of SPARK) await say(ada, `/${move}`);
    await sees(ada, 'Your mark for week-1 is 100 of 100.');
    await click(ada, 'Lobby', 'link');
    await click(ada, 'Hand in week-2');
    await submit(ada, 'Check and hand in', { 'Paste it here': '1 2\n1 1\n2' });
    await sees(ada, 'Its mark is 50 of 100.');

    await server.stop('SIGKILL');
    await server.start();
    await teacher.reload();
    await click(teacher, '50 late');
    await sees(teacher, /1 1\s+2/);
    await audit(teacher, 'a pupil’s work');
    await submit(teacher, 'Give it', { 'Your own mark': '70' });
    await teacher.getByRole('button', { name: '70 given late' }).waitFor();
    await audit(teacher, 'the grid');
    const rows = String(await downloaded(teacher, 'Gradebook (CSV)')).split('\r\n');
    assert.equal(rows[2], '"King, Ada",5101,0004217,aking,Computing 7B,18.00,90.00,100,70');

    const workbook = await downloaded(teacher, 'Gradebook (.xlsx)');
    await click(teacher, 'Add pupils', 'link');
    await pickList(teacher, 'marks.xlsx', workbook);
    await sees(teacher, 'Everyone in this list is in the class already.');
    await teacher.goBack();
    await click(teacher, '100');
    await click(teacher, 'See the game', 'link');
    await teacher.getByRole('group', { name: 'Replay' }).waitFor();
  });
}

test('columns with unknown headings are picked, and a dropped line loses nothing', async (t) => {
  const server = await startServer(t);
  const teacher = await teacherOf(t, server);
  await teacher.getByLabel('Name of the class').fill('7B');
  await pickList(teacher, 'old.xls', [0xd0, 0xcf, 0x11, 0xe0]);
  await sees(teacher, 'neither CSV nor .xlsx');
  await pickList(teacher, 'rhestr.csv', 'Cyfenw;Enw cyntaf\nKing;Ada\n<b>Ball</b>;Zoë');
  await sees(teacher, 'No heading says which columns hold the names.');
  for (const [label, value] of [
    ['Name, or first name', '2'],
    ['Last name', '1'],
    ['Headings', '1'],
  ]) {
    await teacher.getByRole('combobox', { name: label }).selectOption(value);
    await settled(teacher);
  }
  await sees(teacher, 'Zoë <b>Ball</b>');

  await server.stop();
  await teacher.locator('.page.stale').waitFor();
  await server.start();
  await settled(teacher);
  await click(teacher, 'Make 2 accounts');
  assert.equal((await slipsOn(teacher))[0].name, 'Ada_King');
});

test('lost slips are made again, and a new password is two clicks', async (t) => {
  const server = await startServer(t);
  const [teacher, first] = await classOfThree(t, server);
  await signIn(await visit(t, `${server.url}signin`), first[0]);
  await teacher.goBack();
  await teacher.reload();
  await sees(teacher, 'These slips are gone');
  await click(teacher, 'Go to the class', 'link');
  await click(teacher, 'New slips for 2');
  await confirm(teacher, 'Make new slips');
  assert.deepEqual(
    (await slipsOn(teacher)).map(({ name }) => name),
    ['Zoë_Ball', 'Christopher_F'],
  );

  await click(teacher, 'Go to the class', 'link');
  await click(teacher, /^Ada King/);
  await click(teacher, 'New password');
  const [slip] = await slipsOn(teacher);
  assert.ok(!(await stored(teacher)).includes(slip.password));
  assert.match(await teacher.locator('.slips img').getAttribute('src'), /signin%23Ada_King$/);
  const scanned = await visit(t, `${server.url}signin#Ada_King`);
  await submit(scanned, 'Sign in', { Password: slip.password });
  await sees(scanned, 'Nothing is set for');
});

test('a pupil stays signed in through a reload and in a new tab, until the browser closes', async (t) => {
  const server = await startServer(t);
  const [, slips] = await classOfThree(t, server);
  const browser = await newProfile(t);
  const page = await openTab(browser, `${server.url}signin`);
  await signIn(page, slips[0]);
  await page.reload();
  await sees(page, 'Nothing is set for');
  assert.equal(await myName(await openTab(browser, server.url)), 'Ada_King');
  await sees(await openTab(browser, `${server.url}signin`), /^Are you/);

  // A browser that opens again has its storage, and none of its cookies that had no date.
  const reopened = async (closed) => {
    const { origins, cookies } = await closed.storageState();
    const storageState = { origins, cookies: cookies.filter(({ expires }) => expires > 0) };
    return openTab(await newProfile(t, { ...DESKTOP, storageState }), server.url);
  };
  const next = await reopened(browser);
  assert.match(await myName(next), /^guest/);

  await next.goto(`${server.url}signin`);
  await signIn(next, slips[1]);
  await click(next, /^You are/);
  await next.getByLabel('Stay signed in after it closes').check();
  assert.equal(await myName(await reopened(next.context())), 'Zoë_Ball');
});

test('a class’s race is opened as homework, and its link has a pupil sign in first', async (t) => {
  const server = await startServer(t);
  const [teacher, slips] = await classOfThree(t, server);
  await setHomework(teacher, 'Race', { Name: 'lesson', Minutes: '2.5' });
  await click(teacher, /^lesson/);
  await click(teacher, 'Go to the race', 'link');
  await sees(teacher, '2.5 minutes');
  const pupil = await visit(t, teacher.url().replace('watch', 'join'));
  await sees(pupil, 'is for the pupils of Year 7');
  await signIn(pupil, slips[0]);
  await sees(pupil, 'You are in.');
  await click(teacher, 'Start the race');
  await pupil.locator('.board').waitFor();
});

test('a series of Rivals is set as homework, and a pupil who signs in is no bot', async (t) => {
  const server = await startServer(t);
  const [teacher, slips] = await classOfThree(t, server);
  await setHomework(teacher, 'Race', { Name: 'contest', Games: '2' }, async (form) => {
    await form.getByRole('radio', { name: 'Rivals' }).check();
    await audit(teacher, 'setting a series');
  });
  await click(teacher, /^contest/);
  await click(teacher, 'Go to the race', 'link');
  const pupil = await visit(t, `${server.url}signin`);
  await signIn(pupil, slips[0]);
  await audit(pupil, 'a series as homework');
  await click(pupil, 'Join contest');
  await sees(teacher, '1 racer so far');
  await click(teacher, 'Start the series');
  await sees(pupil, 'Game 1 of 2');
  assert.equal(await pupil.locator('.bot').count(), 0);
});

test('a pupil and then the class are deleted, and no one else sees either', async (t) => {
  const server = await startServer(t);
  const [teacher, slips] = await classOfThree(t, server);
  const pupil = await visit(t, teacher.url());
  await signIn(pupil, slips[0]);
  await sees(pupil, 'Only a host can do that.');

  await click(teacher, /^Zoë Ball/);
  await confirm(teacher, 'Delete');
  await confirm(teacher, 'Delete');
  await sees(teacher, '2 pupils');
  await click(teacher, 'Delete the class');
  await teacher.getByLabel(/^Also delete the accounts/).check();
  await confirm(teacher, 'Delete');
  await sees(teacher, 'A new class');
  await sees(pupil, 'A host has deleted you');
});
