// A series of Rivals while its games are played: who sits at which table, and everyone's points.

import { viewLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';
import { fieldView, laneView, lanesView, leadersView, pointsView } from './lanes.js';
import { byName, totalOf } from './standings.js';
import { resultAtTable } from './words.js';

/** Those with no table are listed in groups of this many, which then fit the same grid. */
const GROUP_SIZE = 4;

/** Sorts those with no place after the six places of a table. */
const AFTER_ALL_PLACES = 7;

/** A card of about this many lines makes a square grid the best use of a projector. */
const USUAL_LINES = 5;

/**
 * The racers of each table. The tables keep their order as results come in.
 * @param {Race} race
 */
export function tablesOf(race) {
  const racers = byName(race).sort(
    (a, b) => (a.place ?? AFTER_ALL_PLACES) - (b.place ?? AFTER_ALL_PLACES),
  );
  const ids = [...new Set(racers.flatMap(({ game }) => game ?? []))].sort((a, b) => a - b);
  return ids.map((id) => racers.filter(({ game }) => game === id));
}

/** @param {Racer[]} table */
export const isDone = (table) => table.every(({ rank }) => rank);

/**
 * A crowd's names fit the screen only once, so each then has its points at its table.
 * @param {Race} race
 * @param {boolean} isCrowded
 */
export function tablesView(race, isCrowded) {
  const tables = tablesOf(race);
  const others = isCrowded ? byName(race).filter(({ game }) => !game) : [];
  const groups = Array.from({ length: Math.ceil(others.length / GROUP_SIZE) }, (_, n) =>
    others.slice(n * GROUP_SIZE, (n + 1) * GROUP_SIZE),
  );
  const all = [...tables, ...groups];
  const seats = Math.max(1, ...all.map((racers) => racers.length));
  const side = Math.sqrt((all.length * (seats + 1)) / USUAL_LINES);
  // A crowd's tables have the whole width, and others only half of it.
  const across = Math.max(1, isCrowded ? Math.ceil(side) : Math.round(side));
  const cards = all.map((racers, n) => {
    const [{ game }] = racers;
    const lanes = racers.map((racer) => seatView(race, racer, isCrowded));
    return h(
      'li',
      { key: game ?? `group ${n}`, class: { playing: game && !isDone(racers) } },
      game ? headView(race, racers, game, n + 1) : h('div.table-head', h('h3', 'Not in this game')),
      fieldView(null, lanes, 1, seats),
    );
  });
  const vars = { across, down: Math.ceil(all.length / across), seats };
  const grid = h('ul.tables', { 'aria-label': 'Tables', vars }, cards);
  return isCrowded ? [leadersView(race), grid] : [grid, lanesView(race)];
}

/**
 * @param {Race} race
 * @param {Racer[]} table
 * @param {number} game
 * @param {number} number
 */
function headView({ parties = 0 }, table, game, number) {
  const done = isDone(table);
  const hasNoWinner = table.some(({ outcome }) => outcome === 'undelivered');
  const round = Math.max(...table.map(({ spent }) => spent)) + 1;
  // A big screen comes straight back from a game that is over.
  const mayLook = !done || state.route.to !== 'screen';
  return h(
    'div.table-head',
    h('h3', `Table ${number}`),
    ' ',
    done ? h('b', hasNoWinner ? 'No winner' : 'Done') : h('small', `Round ${round}`),
    ' ',
    // Without this, the places would seem to have gaps.
    parties > table.length && h('small', `+${count(parties - table.length, 'computer')} `),
    mayLook &&
      h('a', { href: viewLink(game) }, done ? 'Result' : 'Watch', spoken(` table ${number}`)),
  );
}

/**
 * @param {Race} race
 * @param {Racer} racer
 * @param {boolean} showsPoints
 */
function seatView(race, racer, showsPoints) {
  const { place, outcome } = racer;
  const why = !place && outcome !== 'undelivered' && resultAtTable(racer);
  const points = showsPoints && pointsView(totalOf(race, racer)?.points ?? 0);
  const figure = [why && [h('small', why), ' '], points];
  return laneView(race, racer, { place, share: 0, figure, isOut: Boolean(why) });
}
