// Rivals, in a browser beside a player at a terminal.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  SMALL_PHONE,
  audit,
  click,
  gameId,
  press,
  say,
  sees,
  settled,
  visit,
} from './support/browser.js';
import { startServer } from './support/server.js';

const withRounds = (seconds) => ({ 'questline.toml': `[limits]\nround_seconds = ${seconds}\n` });

/** No round of these runs out while a test looks at it. */
const UNHURRIED = withRounds(600);

const ARROWS = { north: 'ArrowUp', east: 'ArrowRight', south: 'ArrowDown', west: 'ArrowLeft' };

const reaches = (page, round) =>
  page.locator('.clock').getByText(`Round ${round}`, { exact: true }).waitFor();

test('a phone joins by a link, and its order stays secret, can be changed, and outlasts a reload', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const ada = await server.terminal('ada');
  const { game } = await ada.send('rivals new');
  const page = await visit(t, `${server.url}join/${game}`, SMALL_PHONE);
  await sees(page, 'Take the code');
  await page.reload();
  await sees(page, /Waiting for .ada. to start/);

  const { parties } = await ada.send('start 6');
  const { way } = parties[1].standing;
  await page.getByRole('timer').waitFor();
  await click(page, /^Stay/);
  await page.locator('.cave.open').filter({ hasText: '?' }).first().tap();
  await page.getByRole('button', { name: /Unknown ?, ordered/ }).waitFor();
  await click(page, new RegExp(`^${way}`, 'i'));
  await click(page, 'Elf 1: Weapon');

  await page.reload();
  await page.getByRole('button', { name: new RegExp(`^${way}.*ordered`, 'i') }).waitFor();
  await page.getByRole('button', { name: 'Elf 1: Weapon', pressed: true }).waitFor();
  await audit(page, 'ordered');

  await ada.send('say Ready?');
  await sees(page, 'Ready?');
  const after = await ada.send('stay');
  assert.equal(after.parties[1].cave, parties[1].ways.find((each) => each.way === way).cave);
  await reaches(page, 2);
  assert.equal(await page.getByRole('button', { name: /ordered/ }).count(), 0);
  assert.equal(await page.getByRole('button', { name: /Weapon/, pressed: true }).count(), 0);
});

test('a game is won by keyboard before a watcher, and then found in history and replayed', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const page = await visit(t, server.url);
  // The seed fixes the dice, and the rival never leaves its door.
  await say(page, '/rivals new seed 3');
  await sees(page, 'Start now');
  await page.locator('#say').press('Escape');
  const ada = await server.terminal('ada');
  await ada.send(`join ${gameId(page)}`);
  await click(page, '2', 'radio');
  await audit(page, 'gathering');
  await click(page, 'Start');
  const watcher = await visit(t, page.url(), PHONE);
  await ada.until(({ round, type }) => type === 'scene' && round === 1);

  while (!ada.scene.summary) {
    const { round, parties, code } = ada.scene;
    const [{ standing, to_code: away, members }] = parties;
    await reaches(page, round);
    await ada.send('stay');
    const armed = members.findIndex(({ alive, weapon }) => alive && weapon);
    if (code.creature && away <= 1 && armed >= 0) await press(page, `Shift+Digit${armed + 1}`);
    if (standing.way === 'api') await audit(page, 'at the door');
    await press(page, code.party ? 'Enter' : (ARROWS[standing.way] ?? 's'));
    await ada.until((scene) => scene.type === 'scene' && (scene.round > round || scene.summary));
  }
  await page.getByRole('heading', { name: 'You win!' }).waitFor();
  await watcher.getByRole('heading', { name: /guest1. wins!/ }).waitFor();
  await audit(watcher, 'ending');

  await click(page, 'History', 'link');
  await sees(page, '1st place');
  await click(page, /^Replay/, 'link');
  await reaches(page, 1);
  await press(page, 'ArrowRight');
  await reaches(page, 2);
  await press(page, 'End');
  await page.getByRole('heading', { name: /guest1. wins!/ }).waitFor();
});

test('the lobby seats someone alone, with no clock and computers of a level, and Rivals can be followed', async (t) => {
  const server = await startServer(t, withRounds(1));
  const page = await visit(t, server.url);
  await page.getByRole('region', { name: 'Rivals' }).getByRole('button', { name: 'Play' }).click();
  await settled(page);
  await click(page, 'Hard', 'radio');
  await click(page, 'Start');
  await page.getByRole('list', { name: 'The parties' }).getByText('Hard').first().waitFor();
  assert.equal(await page.locator('.forge').count(), 3);
  assert.equal(await page.getByRole('timer').count(), 0);

  await click(page, 'Give up');
  await page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await page.getByRole('button', { name: 'Play again' }).waitFor();
  await sees(page, 'With an account, each game would change your rating.');
  await page.reload();
  await sees(page, 'With an account, each game would change your rating.');

  await click(page, 'Lobby', 'link');
  await click(page, /^Rivals.*Watch/, 'link');
  await sees(page, 'Waiting for a game');
  await (await server.terminal('ada')).send('rivals', 'start');
  await page.getByRole('list', { name: 'The parties' }).getByText('ada').waitFor();
  assert.ok(page.url().endsWith('#watch?of=rivals'));

  await click(page, 'Scores', 'link');
  await page.getByRole('combobox').selectOption('rivals');
  await sees(page, 'Ratings');
});

test('the banner tells what happened to you, and then who has the code and why', async (t) => {
  const server = await startServer(t, UNHURRIED);
  const page = await visit(t, server.url);
  await say(page, '/rivals new seed 3');
  await click(page, '6', 'radio');
  await click(page, 'Start');
  for (let round = 1; round <= 5; round += 1) {
    await page.locator('.way.standing').click();
    await reaches(page, round + 1);
  }
  const banner = /^You lost to Computer [B-F]\. .*has the code/;
  await sees(page, banner);
  await page.reload();
  await sees(page, banner);
  await click(page, 'Go on');
  await reaches(page, 7);

  // No seed is sure to keep giving this round, so it is written out.
  const story = [
    { event: 'round_closed' },
    { event: 'clashed', party: 'A', creature: 'orc', won: false },
    { event: 'member_died', party: 'A', member: 'elf1' },
    { event: 'code_stolen', from: 'A', creature: 'orc' },
    { event: 'clashed', party: 'B', creature: 'goblin', won: true },
  ];
  const scene = {
    parties: [{ party: 'A', player: 'ada', to_code: 0 }, { party: 'B' }],
    caves: [{ cave: 1, creature: { kind: 'orc' } }],
    code: { cave: 1, creature: true },
  };
  const words = await page.evaluate(
    async (table) => {
      const { src } = document.querySelector('script[type=module]');
      const { newsView } = await import(new URL('games/rivals/news.js', src));
      const textOf = (tag) => tag.children?.map(textOf).join('') ?? tag;
      return textOf(newsView(table).children[1]);
    },
    { role: 'player', seat: 'ada', scene, story },
  );
  assert.equal(
    words,
    'You lost to the orc. Elf 1 died. The orc has the code, stolen from you. It is here.',
  );
});
