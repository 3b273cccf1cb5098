// A race from outside its games: gathering, running or over. It is made to be read on a projector.

import { play } from '../app/actions.js';
import { downloadResults } from '../app/results.js';
import { root, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { confirmFirst } from '../dialogs/dialog.js';
import { games } from '../games/index.js';
import { button, dataTable, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, nameList, resultOf } from '../ui/words.js';
import { invitation } from './invitation.js';
import { loadingLayout } from './notices.js';

/**
 * @param {number} id
 * @returns {Layout}
 */
export function raceLayout(id) {
  const race = state.races.get(id);
  if (!race) return loadingLayout();
  const title = `Race on ${race.name}`;
  const role = race.refereed ? 'refereed' : 'run';
  return {
    title,
    main: h(
      'div.sheet.race',
      h(
        'h1',
        { tabindex: -1 },
        title,
        ' ',
        h('small', `${games[race.kind].title} · ${role} by ${nameList([race.owner])}`),
      ),
      h('h2', { 'aria-live': 'polite' }, progress(race)),
      race.started ? standingsView(race) : !race.over && gathering(race),
      controls(race),
    ),
  };
}

/** @param {Race} race */
function progress({ started, over, standings }) {
  if (!started) return over ? 'Called off' : `${count(standings.length, 'racer')} so far`;
  const [first] = standings;
  if (over) {
    return first?.rank === 1 && first.score !== null
      ? `${nameList([first.player])} wins!`
      : 'The race is over';
  }
  return `${standings.filter(({ rank }) => rank).length} of ${standings.length} done`;
}

/** @param {Race} race */
function gathering({ race, standings }) {
  const racers = standings.map(({ player }) =>
    h('li', { key: player, class: { mine: player === state.me.name } }, h('bdi', player)),
  );
  return [
    racers.length > 0 && h('ul.racers', { 'aria-label': 'Racers' }, racers),
    invitation(race, state.prompt === 'wait'),
  ];
}

/** @param {Race} race */
function controls({ race, owner, started, over, standings }) {
  const isOwner = owner === state.me.name;
  const takesPart = state.prompt === 'wait' && !started;
  const start = () => play('start');
  const finish = () =>
    confirmFirst('End the race now?', 'Whoever is not done resigns.', 'End the race', () =>
      play('finish'),
    );
  return h(
    'div.buttons',
    takesPart &&
      isOwner &&
      button('Start the race', start, { primary: true, disabled: standings.length === 0 }),
    takesPart && !isOwner && h('p', `You are in. Waiting for ${nameList([owner])} to start.`),
    started && !over && isOwner && button('End the race', finish, { icon: 'flag' }),
    started && over && isOwner && button('Download the results', () => downloadResults(race)),
    h('a.button', { href: root.href }, takesPart ? 'Leave the race' : 'Lobby'),
  );
}

/** @param {Race} race */
export function standingsView(race, { brief = false } = {}) {
  const isReferee = race.refereed && race.owner === state.me.name;
  const mayLook = race.open || race.over || isReferee;
  const rows = race.standings.map((racer) => {
    const { player, rank, score, game } = racer;
    const mine = player === state.me.name;
    const look =
      game &&
      (mayLook || mine) &&
      h('a', { href: watchLink(game) }, rank ? 'Replay' : 'Watch', spoken(` ${player}`));
    const cells = [
      // A failure has a rank, but no place.
      score !== null && rank ? placeView(rank) : '–',
      h('bdi', player),
      rank ? resultOf(racer, games[race.kind].unit) : 'Playing',
    ];
    return { key: player, mine, cells: brief ? cells : [...cells, look] };
  });
  return dataTable('Standings', ['Place', 'Player', 'Result', ...(brief ? [] : ['Game'])], rows);
}

/** @param {number} rank */
export const placeView = (rank) => h('span.place', { class: { first: rank === 1 } }, rank);
