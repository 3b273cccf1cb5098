// A race's big screen, which is made to be read on a projector.

import { joinLink, publicLink, root } from '../app/routes.js';
import { state } from '../app/state.js';
import { games } from '../games/index.js';
import { boardView } from '../games/zero/board.js';
import { invitation } from '../screens/invitation.js';
import { clockView } from '../screens/race.js';
import { feed, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { count, nameList } from '../ui/words.js';
import { controlsView } from './controls.js';
import { lanesView } from './lanes.js';
import { podiumView, winnersOf } from './podium.js';

/**
 * @param {Race} race
 * @param {Extract<AppScreen, {is: 'race'}>} screen
 * @returns {Layout}
 */
export function layout(race, { moves = [] }) {
  // A series on a named board has a level too, for its later rounds.
  const isNew = race.name.startsWith(`new-${race.level}-`);
  const title = `Race on ${isNew ? `a new ${games[race.kind].ground}` : race.name}`;
  const controls = controlsView(race);
  // The next round's button must not hide below a long list.
  const finale = () => (race.started ? [podiumView(race), controls, lanesView(race)] : controls);
  const stages = {
    gathering: () => [gathering(race), controls],
    running: () => [h('div.arena', puzzleView(race, moves), lanesView(race)), controls],
    between: finale,
    over: finale,
  };
  return {
    title,
    main: h(
      'div.sheet.race',
      h(
        'div.race-head',
        h('h1', { tabindex: -1 }, title, ' ', h('small', terms(race))),
        h('h2', { 'aria-live': 'polite' }, headline(race)),
        race.stage === 'running' && clockView(race),
        document.fullscreenEnabled && iconButton('expand', 'Full screen', toggleFullScreen),
      ),
      stages[race.stage](),
    ),
  };
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** @param {Race} race */
function terms({ kind, level, rounds, round, started, minutes, refereed, owner, removed }) {
  const parts = [
    games[kind].title,
    level,
    rounds && (started ? `round ${round} of ${rounds}` : count(rounds, 'round')),
    minutes && count(Number(minutes.toFixed(2)), 'minute'),
    `${refereed ? 'refereed' : 'run'} by ${nameList([owner])}`,
    // Only a number, since a racer may have been removed for their name.
    removed.length > 0 && `${count(removed.length, 'racer')} removed`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** @param {Race} race */
function headline(race) {
  const { stage, started, standings, round } = race;
  const winners = winnersOf(race);
  const field = standings.filter(({ game }) => game);
  switch (stage) {
    case 'gathering':
      return `${count(standings.length, 'racer')} so far`;
    case 'running':
      return `${field.filter(({ rank }) => rank).length} of ${field.length} done`;
    case 'between':
      return `After round ${round}`;
    case 'over':
      if (!started) return 'Called off';
      if (winners.length === 0) return 'The race is over';
      return `${nameList(winners, 3)} ${winners.length === 1 ? 'wins' : 'win'}!`;
  }
}

/** @param {Race} race */
function gathering({ race, standings }) {
  const link = publicLink(joinLink(race));
  const racers = standings.map(({ player }) =>
    h('li', { key: player, class: { mine: player === state.me.name } }, h('bdi', player)),
  );
  return [
    h(
      'div.way-in',
      h('img.qr', { src: `${root}qr.svg?${link}`, alt: 'The link, as a QR code' }),
      h(
        'div',
        h('p.address', { vars: { length: link.length } }, link.replace(/^http:\/\//, '')),
        invitation(race, state.prompt === 'wait'),
      ),
    ),
    racers.length > 0 &&
      h('ul.racers', { 'aria-label': 'Racers', class: { crowded: racers.length > 24 } }, racers),
  ];
}

/**
 * What every racer began with. A labyrinth's map would show them the way.
 * @param {Race} race
 * @param {GameEvent[]} moves
 */
function puzzleView({ puzzle, open, standings }, moves) {
  const lines = moves.map(({ game, seq, event, text }) => {
    // A board's sentences name their player already.
    const by = event === 'played' ? null : standings.find((racer) => racer.game === game);
    return h('p', { key: `${game} ${seq}` }, by && [h('b', h('bdi', by.player)), ' '], text);
  });
  return h(
    'div.puzzle',
    puzzle?.board
      ? [
          boardView(puzzle.board, { label: 'The board at the start' }),
          h('p', `Clear it in ${count(puzzle.target ?? 0, 'step')}.`),
        ]
      : [
          portrait('wizard'),
          h('p', `${count(puzzle?.caves ?? 0, 'cave')}. The fewest moves to Mount Api win.`),
          h('small', 'The bars show how much each has explored.'),
        ],
    open && feed('Moves', lines),
  );
}
