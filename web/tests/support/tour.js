// A walk through every screen, which stops at each for a look.

import { cell, click, gameId, say, sees, settled } from './browser.js';

/** `look` is called with the name of each screen, once it is up. */
export async function tour(page, server, look) {
  const ada = await server.terminal('ada');
  await lobby(page, server, ada, look);
  await board(page, look);
  await quest(page, look);
  await watching(page, server, ada, look);
  await together(page, server, ada, look);
}

async function lobby(page, server, ada, look) {
  await ada.send('zero spark', '3 0 0', '4 2 2', '5 2 1', 'say Three steps on spark!');
  await (await server.terminal('bo')).send('quest barrow', 'elf');
  await (await server.terminal('cyrus')).send('invite warren');
  await click(page, /Questline/, 'link');
  await sees(page, 'A Fellowship for warren');
  await look('lobby');

  await click(page, /^You are/);
  await click(page, 'Register', 'radio');
  await look('account');
  await click(page, 'Close');
  await click(page, 'How to play');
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
  await click(page, 'End the game');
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
  for (let moves = 0; await page.getByRole('button', { name: 'Hint' }).count(); moves += 1) {
    await click(page, 'Hint');
    const screen = (await page.locator('.odds').count()) ? 'fight' : 'way';
    if (moves > 6 && !seen.has(screen)) await look(screen);
    if (moves > 6) seen.add(screen);
    await page.locator('.hinted').click();
    await settled(page);
  }
  await look('ending');
  const id = gameId(page);
  await click(page, 'Replay');
  await click(page, 'Next move');
  await sees(page, /^2 \//);
  await look('replay');

  await click(page, 'History', 'link');
  await sees(page, `game ${id}`);
  await look('history');
  await click(page, 'Scores', 'link');
  await page.getByRole('combobox').selectOption('spark');
  await sees(page, '3 steps');
  await look('scores');
}

async function watching(page, server, ada, look) {
  const { game } = await ada.send('zero heart');
  await page.goto(`${server.url}watch/${game}`);
  await sees(page, 'Live');
  await ada.followHint();
  await ada.send('say Any ideas?');
  await sees(page, 'Any ideas?');
  await look('watching');
  await ada.send('resign');

  await page.goto(`${server.url}watch/999`);
  await sees(page, 'No such game');
  await look('absent');
}

async function together(page, server, ada, look) {
  const { game } = await ada.send('invite cellar');
  await page.goto(`${server.url}join/${game}`);
  await sees(page, 'Who will you be?');
  await look('join');
  await click(page, /^Elf/);
  await look('gathering');
  await ada.send('start dwarf');
  await sees(page, 'Cave 1');
  await look('fellowship');

  await click(page, 'Back to the lobby', 'link');
  await page.getByRole('button', { name: 'With friends' }).last().click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('spark');
  await look('friends');
  await click(page, 'Get a link to share');
  await ada.send('leave', `join ${gameId(page)}`);
  await sees(page, '2 racers so far');
  await look('race gathering');
  await click(page, 'Start the race');
  await ada.until(({ kind, type }) => type === 'scene' && kind === 'zero');
  await ada.send('3 0 0', '4 2 2', '5 2 1');
  await sees(page, 'Won in 3 steps');
  await look('racing');
  await click(page, 'Give up');
  await page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await click(page, 'See the standings', 'link');
  await sees(page, 'wins!');
  await look('standings');
}
