// The races that this player has run or raced in.

import { attempt, request } from '../app/actions.js';
import { watchLink } from '../app/routes.js';
import { openDialog } from '../dialogs/dialog.js';
import { button, dataTable, placeView } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, nameList } from '../ui/words.js';
import { hasTables, roundWord } from './words.js';

/** @param {RaceRow[]} earlier The rows of the pages before this one. */
export function openRaces(page = 1, earlier = []) {
  request(async (send) => {
    const list = (await attempt(send, `races page ${page}`)).info('races');
    if (!list) return;
    const races = [...earlier, ...list.races];
    openDialog('Your races', () => [
      races.length > 0
        ? dataTable('Your races', ['Place', 'Race', 'Result'], races.map(row))
        : h('p.empty', 'None yet. In the lobby, “With friends” opens one.'),
      list.more && button('Show more', () => openRaces(page + 1, races)),
    ]);
  });
}

/** @param {RaceRow} row */
function row({ race, kind, name, date, stage, rounds, racers, winners, rank }) {
  const result = winners.length > 0 ? `Won by ${nameList(winners, 2)}` : 'No winner';
  const series = hasTables({ kind })
    ? `Rivals, ${count(rounds, 'game')}`
    : rounds > 1 && `Series of ${rounds}`;
  const stages = {
    gathering: 'Gathering',
    running: 'Running',
    between: `Between ${roundWord({ kind })}s`,
  };
  const cells = [
    rank ? placeView(rank) : '–',
    [
      h('a', { href: watchLink(race) }, series || name),
      ' ',
      h('small', `${count(racers, 'racer')}, ${date}`),
    ],
    stage === 'over' ? result : stages[stage],
  ];
  return { key: race, cells };
}
