// A walk through every screen, which stops at each for a look.

import { cell, click, confirm, gameId, say, sees, settled } from './browser.js';
import { crowd } from './server.js';

/** On a phone, what is not the game itself opens over it. */
async function openDetails(page) {
  if (await page.getByRole('button', { name: 'Details', exact: true }).count()) {
    await click(page, 'Details');
  }
}

/** `look` is called with the name of each screen, once it is up. */
export async function tour(page, server, look) {
  const ada = await server.terminal('ada');
  await lobby(page, server, ada, look);
  await board(page, look);
  await quest(page, look);
  await rivals(page, ada, look);
  await watching(page, server, ada, look);
  await together(page, server, ada, look);
  await classroom(page, server, look);
}

async function lobby(page, server, ada, look) {
  await ada.send('zero spark', '3 0 0', '4 2 2', '5 2 1', 'say Three steps on spark!');
  await (await server.terminal('bo')).send('quest barrow', 'elf');
  await (await server.terminal('cyrus')).send('invite warren');
  await click(page, /Questline/, 'link');
  await sees(page, 'A Fellowship in warren');
  await look('lobby');

  await click(page, /^You are/);
  await look('guest');
  await click(page, 'Register', 'radio');
  await look('account');
  await click(page, 'Close');
  await page.keyboard.press('?');
  await sees(page, 'Bring the code');
  await look('help');
  await click(page, 'Close');
}

async function board(page, look) {
  await click(page, /^volcano/);
  await page.getByRole('radio', { name: 'Bomb 7:' }).check();
  await click(page, 'Hint');
  await look('board');
  await page.getByRole('radio', { name: 'Bomb 1:' }).check();
  await cell(page, 3, 1).dispatchEvent('click');
  await sees(page, 'would go below zero');
  await look('warning');
  await click(page, 'Place anyway');
  await look('lost');
  await click(page, 'End');
  await confirm(page, 'End the game');
  await click(page, 'Review');
  await sees(page, 'gave that away');
  await look('review');
  await click(page, 'Close');
}

async function quest(page, look) {
  await say(page, '/quest warren seed 4');
  await sees(page, 'Who goes with the hobbit?');
  await look('party');
  await click(page, 'Set out');

  const seen = new Set();
  for (let moves = 0; await page.getByRole('button', { name: /^Hint/ }).count(); moves += 1) {
    await click(page, /^Hint/);
    const screen = (await page.locator('.odds').count()) ? 'fight' : 'way';
    if (moves > 6 && !seen.has(screen)) await look(screen);
    if (moves > 6) seen.add(screen);
    await page.locator('.hinted').click();
    await settled(page);
  }
  await look('ending');
  const id = gameId(page);
  await click(page, 'Replay', 'link');
  await click(page, 'Next move');
  await sees(page, /^2 \//);
  await look('replay');

  await click(page, 'Back to the lobby', 'link');
  await click(page, 'History', 'link');
  await sees(page, `game ${id}`);
  await look('history');
  await click(page, 'Scores', 'link');
  await page.getByRole('combobox').selectOption('spark');
  await sees(page, '3 steps');
  await look('scores');
}

async function rivals(page, ada, look) {
  await say(page, '/rivals new seed 3');
  await sees(page, 'Start now');
  await ada.send(`join ${gameId(page)}`);
  await click(page, '6', 'radio');
  await look('rivals gathering');
  await click(page, 'Start');
  await ada.until(({ round }) => round === 1);
  await look('rivals');
  await ada.send('resign');
  for (let round = 1; round <= 4; round += 1) {
    await page.locator('.way.standing').click();
    await page
      .locator('.clock')
      .getByText(`Round ${round + 1}`)
      .waitFor();
  }
  await look('rivals later');
  await say(page, '/resign');
  await sees(page, 'abandoned');
  await look('rivals ending');
  await click(page, 'Replay', 'link');
  await click(page, 'Next move');
  await sees(page, /^2 \//);
  await look('rivals replay');
}

async function watching(page, server, ada, look) {
  const { game } = await ada.send('zero heart');
  await page.goto(`${server.url}watch/${game}`);
  await sees(page, 'Live');
  await ada.followHint();
  await ada.send('say Any ideas?');
  await sees(page, 'Any ideas?');
  await look('watching');
  await page.keyboard.press('/');
  await page.keyboard.press('Backspace');
  await look('talk');
  await page.keyboard.press('Escape');
  await ada.send('resign');

  await page.goto(`${server.url}watch/999`);
  await sees(page, 'No such game');
  await look('absent');
}

async function together(page, server, ada, look) {
  const { game } = await ada.send('invite cellar');
  await page.goto(`${server.url}join/${game}`);
  await sees(page, 'This browser was last used');
  await look('who');
  await click(page, /^Yes/);
  await sees(page, 'Who will you be?');
  await look('join');
  await click(page, /^Elf/);
  await look('gathering');
  await ada.send('start dwarf');
  await sees(page, 'Cave 1');
  await look('fellowship');

  await click(page, 'Back to the lobby', 'link');
  await page.getByRole('button', { name: 'With friends' }).nth(1).click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('spark');
  await look('friends');
  await click(page, 'Get a link to share');
  await ada.send('leave', `join ${gameId(page)}`);
  await sees(page, '2 racers so far');
  await look('race gathering');
  await click(page, 'Start the race');
  await ada.until(({ kind, type }) => type === 'scene' && kind === 'zero');
  await ada.send('3 0 0', '4 2 2', '5 2 1');
  await look('racing');
  await openDetails(page);
  await sees(page, 'Won in 3 steps');
  await look('details');
  await click(page, 'Give up');
  await confirm(page, 'Give up');
  await look('round over');
  await click(page, 'See the standings', 'link');
  await sees(page, 'Best possible');
  await look('standings');
}

async function classroom(page, server, look) {
  await say(page, '/race zero spark referee rounds 2 minutes 5');
  await sees(page, '0 racers so far');
  const racers = await crowd(server, 30, gameId(page));
  await sees(page, '30 racers so far');
  await look('class gathering');
  await click(page, 'Start the race');
  for (const racer of racers.slice(0, 12)) await racer.send('look', '3 0 0', '4 2 2', '5 2 1');
  await sees(page, '12 of 30 done');
  await look('class running');
  await click(page, /^Racers/);
  await look('class list');
  await click(page, 'Close');
  await click(page, 'End the round');
  await confirm(page, 'End the round');
  await sees(page, '12 share the lead');
  await look('class between');
  await click(page, 'Podium');
  await sees(page, 'Best possible');
  await look('class podium');
}
