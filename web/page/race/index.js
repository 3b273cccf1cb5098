// A race's screen, which is made to be read on a projector.

import { podiumOf } from '../app/lists.js';
import { joinLink } from '../app/routes.js';
import { isRacing, state, takesPartIn } from '../app/state.js';
import { asTyped, invitation, qrCode } from '../dialogs/invitation.js';
import { games } from '../games/index.js';
import { lessonView } from '../games/rivals/rules.js';
import { boardView } from '../games/zero/board.js';
import { botMark, feed, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { isNarrow } from '../ui/viewport.js';
import { LEVELS, count, nameList } from '../ui/words.js';
import { clockView } from './clock.js';
import { controlsView, takesLatecomers } from './controls.js';
import { lanesView } from './lanes.js';
import { leadersOf, podiumSwitch, podiumView } from './podium.js';
import { isDone, tablesOf, tablesView } from './tables.js';
import { hasTables, raceWord, roundWord } from './words.js';

/** With more racers than this, their names need the podium's room too. */
const MAX_BESIDE_A_PODIUM = 20;

/**
 * @param {Race} race
 * @returns {Layout}
 */
export function raceLayout(race) {
  const title = titleOf(race);
  const isDecided = race.started && race.stage !== 'running';
  const isCrowded = race.standings.length > MAX_BESIDE_A_PODIUM;
  const isPodiumAlone = isDecided && isCrowded && podiumOf(race)?.isChosen;
  const podium = () => isDecided && (!isCrowded || isPodiumAlone) && podiumView(race);
  const side = { gathering: wayIn, running: puzzleView, between: podium, over: podium }[race.stage];
  const isAtTables = hasTables(race) && race.stage === 'running';
  const arena = isAtTables
    ? tablesView(race, isCrowded)
    : [side(race), !isPodiumAlone && lanesView(race)];
  // Its tables start at once, so the gathering is the only time to read how the game goes.
  const teaches = hasTables(race) && race.stage === 'gathering' && isRacing(race);
  return {
    title,
    main: h(
      `div.sheet.race.${race.stage}`,
      h(
        'div.race-head',
        h('h1', { tabindex: -1 }, title, ' ', h('small', terms(race))),
        h('h2', { 'aria-live': 'polite' }, headline(race)),
        race.stage === 'running' && clockView(race),
        isDecided && isCrowded && podiumSwitch(race),
        document.fullscreenEnabled &&
          !isNarrow() &&
          iconButton('expand', 'Full screen', toggleFullScreen),
      ),
      controlsView(race),
      race.stage === 'gathering' && addressView(race),
      teaches && lessonView(),
      h('div.arena', { class: { crowded: isCrowded, 'at-tables': isAtTables } }, arena),
      isAtTables && takesLatecomers(race) && lateView(race.race),
    ),
  };
}

/** @param {Race} race */
function titleOf({ kind, name, level }) {
  if (kind === 'rivals') return 'A series of Rivals';
  // A series on a named board has a level too, for its later rounds.
  const isNew = name.startsWith(`new-${level}-`);
  return `Race on ${isNew ? `a new ${games[kind].ground}` : name}`;
}

/**
 * A series of Rivals is named after its labyrinth, or else after the level of its computers.
 * @param {Race} race
 */
function groundOfTables({ name, puzzle }) {
  if (!puzzle && LEVELS.some((level) => level === name)) return `${name} computers`;
  return !puzzle && name === 'new' ? 'new labyrinths' : name;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** @param {Race} race */
function terms(race) {
  const { kind, level, rounds, round, started, minutes, refereed, owner, removed } = race;
  const word = roundWord(race);
  const parts = [
    hasTables(race) ? groundOfTables(race) : games[kind].title,
    level,
    rounds && (started ? `${word} ${round} of ${rounds}` : count(rounds, word)),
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
  const leaders = leadersOf(race);
  const who = leaders.length > 2 ? leaders.length : nameList(leaders);
  const field = standings.filter(({ game }) => game);
  const after = `After ${roundWord(race)} ${round}`;
  switch (stage) {
    case 'gathering':
      return `${count(standings.length, 'racer')} so far`;
    case 'running':
      if (hasTables(race)) {
        const tables = tablesOf(race);
        return `${tables.filter(isDone).length} of ${count(tables.length, 'table')} done`;
      }
      return `${field.filter(({ rank }) => rank).length} of ${field.length} done`;
    case 'between':
      if (leaders.length === 0) return after;
      return `${after}: ${who} ${leaders.length === 1 ? 'leads' : 'share the lead'}`;
    case 'over':
      if (!started) return 'Called off';
      if (leaders.length === 0) return `The ${raceWord(race)} is over`;
      return `${who} ${leaders.length === 1 ? 'wins' : 'tie for first'}!`;
  }
}

/** @param {number} id */
const linkToType = (id) => asTyped(joinLink(id));

/** @param {number} id */
const lateView = (id) =>
  state.route.to === 'screen' && h('small', 'Late? ', h('bdi', linkToType(id)));

/** @param {Race} race */
function addressView({ race }) {
  const link = linkToType(race);
  return h('p.address', { translate: 'no', vars: { length: link.length } }, h('span', link));
}

/** @param {Race} race */
function wayIn(race) {
  const terminal = h('p', 'In a terminal: ', h('code', `join ${race.race}`));
  return h(
    'div.way-in',
    qrCode(joinLink(race.race)),
    state.connectAs === 'person' ? invitation(race.race, takesPartIn(race)) : terminal,
  );
}

/**
 * What every racer began with. A labyrinth's map would show them the way.
 * @param {Race} race
 */
function puzzleView({ race, puzzle, open, standings }) {
  const moves = state.raceMoves.filter((move) => standings.some(({ game }) => game === move.game));
  const lines = moves.map(({ game, seq, event, text }) => {
    // A board's sentences name their player already.
    const by = event === 'played' ? null : standings.find((racer) => racer.game === game);
    return h(
      'p',
      { key: `${game} ${seq}` },
      by && [h('b', h('bdi', by.player)), botMark(by), ' '],
      text,
    );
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
    lateView(race),
    open && feed('Moves', lines),
  );
}
