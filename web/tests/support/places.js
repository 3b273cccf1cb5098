// Every kind of place that a person can be at in the page.
//
// Each takes a page in the lobby there. It gives the terminals that keep it company, and a way to
// see that the place still works.

import { click, gameId, place, say, sees, settled, submit } from './browser.js';
import { SPARK } from './server.js';

async function winSpark(page) {
  await place(page, 3, 1, 1);
  await place(page, 4, 2, 2);
  await place(page, 5, 2, 1);
  await sees(page, 'Cleared. Well done!');
}

async function open(page, address) {
  await page.goto(new URL(address, page.url()).href);
  await settled(page);
}

/** A teacher's series, with the page and one other racer in it. */
async function enterSeries({ page, terminal }) {
  const [teacher, rival] = [await terminal(), await terminal()];
  await teacher.send('race zero spark referee rounds 2');
  await rival.send(`join ${teacher.race.race}`);
  await open(page, `join/${teacher.race.race}`);
  await sees(page, '2 racers so far');
  return { teacher, rival };
}

/** The first round is won, and the second has yet to start. */
async function finishRound(given) {
  const { teacher, rival } = await enterSeries(given);
  await teacher.send('start');
  await rival.send('look', 'resign');
  await winSpark(given.page);
  await sees(given.page, 'Resigned');
  const goesOn = async (page) => {
    await teacher.send('start');
    await sees(page, 'Round 2 of 2');
    await sees(page, 'Restart');
  };
  return { company: [teacher, rival], goesOn };
}

/** The first game of a series of Rivals, at a table with one other racer. */
async function sitInSeries({ page, terminal }) {
  const [teacher, rival] = [await terminal(), await terminal()];
  await teacher.send('race rivals referee rounds 2');
  await rival.send('pace on', `join ${teacher.race.race}`);
  await open(page, `join/${teacher.race.race}`);
  await sees(page, '2 racers so far');
  await teacher.send('start');
  await sees(page, 'Game 1 of 2');
  const goesOn = async (tab) => {
    if (teacher.race.stage === 'running') await teacher.send('finish');
    await teacher.send('start');
    await sees(tab, 'Game 2 of 2');
    await tab.locator('.compass').waitFor();
  };
  return { company: [teacher, rival], goesOn };
}

export const PLACES = {
  async 'the lobby, with a place kept at a table'({ page, terminal }) {
    const ada = await terminal();
    const { game } = await ada.send('rivals new');
    await open(page, `join/${game}`);
    await click(page, 'Back to the lobby', 'link');
    await sees(page, 'Waiting to start');
    const goesOn = async (tab) => {
      await ada.send('start');
      await sees(tab, 'You are B.');
    };
    return { company: [ada], goesOn, shown: '.offers, .calls li:first-child' };
  },

  async 'a board'({ page }) {
    await click(page, /^spark/);
    await place(page, 3, 1, 1);
    await place(page, 4, 2, 2);
    const goesOn = async (tab) => {
      await place(tab, 5, 2, 1);
      await sees(tab, 'All zero in 3 steps');
    };
    return { goesOn };
  },

  async 'a quest'({ page }) {
    await say(page, '/quest cellar seed 3');
    await click(page, 'Set out');
    await click(page, /^East/);
    const goesOn = async (tab) => {
      await click(tab, 'Hobbit: Weapon 100%');
      await sees(tab, 'Cave 2. Which way?');
    };
    return { goesOn };
  },

  async 'Rivals, with an order given'({ page, terminal }) {
    const ada = await terminal();
    await say(page, '/rivals new seed 3');
    await sees(page, 'Start now');
    await ada.send(`join ${gameId(page)}`);
    await click(page, 'Start');
    await ada.send('look', 'stay');
    await click(page, /^Stay/);
    await sees(page, 'Round 2');
    await click(page, /^Stay/);
    await sees(page, 'Ordered, but');
    const goesOn = async (tab) => {
      await ada.send('stay');
      await sees(tab, 'Round 3');
    };
    return { company: [ada], goesOn, shown: '.round-news, .compass, .clock p' };
  },

  async 'a result'({ page }) {
    await click(page, /^spark/);
    await winSpark(page);
    await sees(page, 'Your first win');
    const goesOn = async (tab) => {
      await click(tab, 'Next: game01');
      await tab.getByRole('heading', { name: 'game01' }).waitFor();
    };
    return { goesOn };
  },

  async 'a replay'({ page, terminal }) {
    const { game } = await (await terminal()).send('zero spark', ...SPARK);
    await open(page, `watch/${game}`);
    await click(page, 'Replay', 'link');
    await click(page, 'Next move');
    await click(page, 'Next move');
    await page.waitForURL(/#step=2$/);
    const goesOn = async (tab) => {
      await click(tab, 'Next move');
      await sees(tab, '3 / 3');
    };
    return { goesOn };
  },

  async "someone else's game"({ page, terminal }) {
    const ada = await terminal();
    const { game } = await ada.send('zero spark', SPARK[0]);
    await open(page, `watch/${game}`);
    const goesOn = async (tab) => {
      await ada.send(SPARK[1]);
      await sees(tab, '2 of 3 steps');
    };
    return { company: [ada], goesOn };
  },

  async "a gathering of one's own"({ page, terminal }) {
    const ada = await terminal();
    await say(page, '/race zero spark');
    await sees(page, '1 racer so far');
    await ada.send(`join ${gameId(page)}`);
    await sees(page, '2 racers so far');
    const goesOn = async (tab) => {
      await click(tab, 'Start the race');
      await sees(tab, 'Restart');
    };
    return { company: [ada], goesOn };
  },

  "a round's result": finishRound,

  async 'the standings between rounds'(given) {
    const reached = await finishRound(given);
    await click(given.page, 'See the standings', 'link');
    await sees(given.page, 'Best possible');
    return reached;
  },

  async 'the history between rounds'(given) {
    const reached = await finishRound(given);
    await click(given.page, 'History', 'link');
    await sees(given.page, 'Your games');
    return reached;
  },

  async 'a table in a series of Rivals'(given) {
    return { ...(await sitInSeries(given)), shown: 'h1, .compass, .clock p, .data' };
  },

  async 'the tables of a series, after giving up'(given) {
    const reached = await sitInSeries(given);
    await say(given.page, '/resign');
    await sees(given.page, 'You gave this game up.');
    return reached;
  },

  async 'a result in a series of Rivals'(given) {
    const reached = await sitInSeries(given);
    await reached.company[0].send('finish');
    await sees(given.page, 'Your table ran out of time.');
    return reached;
  },

  async 'waiting to be let in'({ page, terminal, name }) {
    const teacher = await terminal();
    await teacher.send('race zero spark', 'start');
    await open(page, `join/${teacher.race.race}`);
    await submit(page, 'Ask to join', { 'Your name, so that the others know you': name });
    await sees(page, 'Waiting to be let in');
    const goesOn = async (tab) => {
      await teacher.send(`admit ${name}`);
      await sees(tab, 'Restart');
    };
    return { company: [teacher], goesOn };
  },

  async 'a big screen'({ page, terminal }) {
    const teacher = await terminal();
    await teacher.send('race zero spark');
    await open(page, `watch/${teacher.race.race}#screen`);
    const goesOn = async (tab) => {
      await teacher.send('start');
      await sees(tab, '0 of 1 done');
    };
    return { company: [teacher], goesOn };
  },
};
