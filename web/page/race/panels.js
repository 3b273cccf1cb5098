// A race's standings, as a panel beside one of its games.

import { isMe } from '../app/state.js';
import { games } from '../games/index.js';
import { botMark, dataTable, panel, placeView } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { resultOf } from '../ui/words.js';
import { admitButtons, inOrder, labelOf, sharesPlace, sharesRank } from './standings.js';
import { hasTables } from './words.js';

/** @param {Race} race */
export function racePanel(race) {
  if (hasTables(race)) return pointsPanel(race, race.standings);
  const rows = inOrder(race).map((racer) => {
    const { handle, rank, place, progress } = racer;
    const bar = h('progress', { max: 100, value: progress, 'aria-label': `${progress}%` });
    const result = rank ? resultOf(racer, games[race.kind].unit) : bar;
    const cells = [
      place ? placeView(place, sharesPlace(race, racer)) : '–',
      [h('bdi', labelOf(race, racer)), botMark(racer)],
      result,
    ];
    return { key: handle, mine: isMe(racer), cells };
  });
  return panel(
    'Race',
    admitButtons(race),
    dataTable('Standings', ['Place', 'Player', 'Progress'], rows),
  );
}

/**
 * Places at different tables make no order, so a series of Rivals goes by its points.
 * @param {Race} race
 * @param {Racer[]} racers
 */
export function pointsPanel(race, racers) {
  const { totals = [] } = race;
  const rows = totals.flatMap((total) => {
    const { handle, rank, points } = total;
    const racer = racers.find((each) => each.handle === handle);
    if (!racer) return [];
    const cells = [
      points ? placeView(rank, sharesRank(totals, total)) : '–',
      [h('bdi', labelOf(race, racer)), botMark(racer)],
      points,
    ];
    return { key: handle, mine: isMe(racer), cells };
  });
  return panel(
    'Series',
    admitButtons(race),
    dataTable('Standings', ['Place', 'Player', 'Points'], rows),
  );
}
