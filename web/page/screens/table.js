// A game in view, whether it is played, watched or replayed. Its own module draws the stage.

import { play } from '../app/actions.js';
import { replayOf, seek, stepBy, toggleRunning } from '../app/replay.js';
import { addressOf, root, viewLink, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { openSheet } from '../app/talk.js';
import { accountButton } from '../dialogs/account.js';
import { confirmFirst, openDialog } from '../dialogs/dialog.js';
import { openHelp } from '../dialogs/help.js';
import { asTyped, linkField, qrCode } from '../dialogs/invitation.js';
import { games, playersOf, titlesOf } from '../games/index.js';
import { clockView } from '../race/clock.js';
import { pointsPanel, racePanel } from '../race/panels.js';
import { hasTables, raceWord, roundWord } from '../race/words.js';
import { button, feed, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { isNarrow } from '../ui/viewport.js';
import { capital } from '../ui/words.js';
import { talkButton } from './talk.js';

/** @type {Partial<Record<GameEvent['event'], string>>} */
const TONES = {
  code_stolen: 'bad',
  member_died: 'bad',
  lost: 'bad',
  code_won: 'good',
  code_taken: 'good',
  creature_died: 'good',
  turned_safe: 'good',
  cleared: 'good',
  round_closed: 'round',
};

/**
 * Each story as drawn, since a long one would otherwise slow every tap.
 * @type {WeakMap<GameEvent[], Tag>}
 */
const storyViews = new WeakMap();

/**
 * @param {Table} table
 * @returns {Layout}
 */
export function tableLayout(table) {
  const { scene, latest } = table;
  const game = games[scene.kind];
  const race = table.role === 'player' && scene.race && state.races.get(scene.race);
  // On a narrow screen the list of moves is hidden, and so is not read out.
  const news =
    isNarrow() && h('p.spoken', { role: 'status' }, latest.map(({ text }) => text).join(' '));
  return {
    title: `${scene.seats && table.isMyTurn ? 'Your move: ' : ''}${titlesOf(scene)[0]}`,
    main: [
      heading(table),
      h('div.stage', game.stage(table), momentView()),
      game.footer?.(table),
      replayBar(table),
      news,
    ],
    side: [
      state.route.to === 'screen' && scene.crowd && scene.phase !== 'over' && wayIn(scene.game),
      h('section.panel', { key: 'about' }, game.facts(table), tools(table)),
      race ? racePanel(race) : pointsAtTable(table),
      storyView(table),
    ],
  };
}

/**
 * A watcher hears no news of the series, and its points are sure to stand only while this table plays.
 * @param {Table} table
 */
function pointsAtTable({ scene, role }) {
  const race = role === 'watcher' && scene.phase !== 'over' && state.races.get(scene.race ?? 0);
  if (!race || !hasTables(race)) return null;
  const racers = race.standings.filter(({ game }) => game === scene.game);
  return racers.length > 0 && pointsPanel(race, racers);
}

/** @param {number} id Of a crowd's quest, on a big screen. */
function wayIn(id) {
  return h(
    'section.panel.way-in',
    h('h2', 'Scan to vote'),
    qrCode(watchLink(id)),
    h('p', h('bdi', asTyped(watchLink(id)))),
    h('small', 'In a terminal: ', h('code', `watch ${id}`)),
  );
}

/** @param {Table} table */
function storyView({ story, scene }) {
  const drawn = storyViews.get(story);
  if (drawn) return drawn;
  const lines = story
    .filter(games[scene.kind].tells ?? Boolean)
    .map(({ seq, event, text }) =>
      h('p', { key: seq, class: { [TONES[event] ?? 'plain']: true } }, text),
    );
  if (story.length < scene.seq) lines.unshift(h('p.note', 'The earliest moves are left out.'));
  const view = h(
    'section.panel.story',
    h('h2', 'Moves'),
    feed('Moves', lines.length > 0 ? lines : [h('p.note', 'Moves will appear here.')]),
  );
  storyViews.set(story, view);
  return view;
}

/** @param {Table} table */
function heading({ scene, role, watchers }) {
  const isLive = role === 'watcher' && scene.phase !== 'over';
  const race = role === 'player' ? state.races.get(scene.race ?? 0) : null;
  const [title, subtitle] = scene.crowd
    ? [playersOf(scene), `Unranked · ${scene.name}`]
    : titlesOf(scene);
  const hasPlayers = (role !== 'player' || scene.seats) && scene.players.length > 0;
  const round =
    race?.rounds &&
    scene.phase !== 'over' &&
    `${capital(roundWord(race))} ${race.round} of ${race.rounds}`;
  const below = [round, hasPlayers && playersOf(scene), subtitle].filter(Boolean).join(' · ');
  const [href, back] =
    role === 'watcher' && scene.race && hasTables(scene)
      ? [viewLink(scene.race), 'Back to the standings']
      : [root.href, 'Back to the lobby'];
  const hasDetailsOpen = state.sheet === 'details';
  return h(
    'div.heading',
    h('a.button.square', { href, 'aria-label': back, title: back }, icon('back')),
    h('h1', { tabindex: -1 }, h('bdi', title), ' ', h('small', below)),
    h(
      'p.tags',
      race?.stage === 'running' && clockView(race),
      isLive && h('span.tag.live', 'Live'),
      role === 'replay' && h('span.tag', 'Replay'),
      role === 'player' && watchers > 0 && h('span.tag.minor', `${watchers} watching`),
      scene.race || scene.assignment
        ? h('span.tag.minor', scene.race ? capital(raceWord(scene)) : 'Homework')
        : !scene.ranked && !scene.crowd && h('span.tag.minor', 'Unranked'),
    ),
    isNarrow() && [
      talkButton(),
      iconButton('more', 'Details', () => openSheet(hasDetailsOpen ? null : 'details'), {
        'aria-expanded': String(hasDetailsOpen),
      }),
    ],
  );
}

/** @param {Table} table */
function tools(table) {
  const { scene, role } = table;
  const isPlaying = role === 'player' && scene.phase !== 'over' && scene.phase !== 'wait';
  const share = () =>
    openDialog('Share this game', () => [
      h('p', 'The link shows the game live, and its result and replay once it is over.'),
      linkField('Link', watchLink(scene.game)),
    ]);
  const resign = () =>
    confirmFirst(
      'Give up this game?',
      games[scene.kind].resigning?.(scene) ??
        'This cannot be undone. To put it aside for later, go back to the lobby instead.',
      'Give up',
      () => {
        openSheet(null);
        play('resign');
      },
    );
  return h(
    'div.buttons.even',
    !scene.assignment && button('Share', share, { icon: 'link' }),
    table.openVote &&
      state.route.to !== 'screen' &&
      h(
        'a.button',
        { href: addressOf({ to: 'screen', id: scene.game }) },
        icon('screen'),
        'Big screen',
      ),
    role !== 'player' &&
      scene.race &&
      h('a.button', { href: viewLink(scene.race) }, icon('cup'), 'Standings'),
    isPlaying && button('Give up', resign, { icon: 'flag' }),
    // On a narrow screen the page's own bar, which has these, is hidden during a game.
    isNarrow() && [button('How to play', openHelp, { icon: 'help' }), accountButton()],
  );
}

/** The story tells a screen reader the same. */
function momentView() {
  if (!state.moment) return null;
  const { key, tone, art, headline, detail } = state.moment;
  return h(
    `div.moment.${tone}`,
    { key, 'aria-hidden': 'true' },
    h('div.art', art),
    h('div', h('strong', headline), detail && h('small', detail)),
  );
}

/** @param {Table} table */
function replayBar(table) {
  const replay = replayOf(table);
  if (!replay) return null;
  const { step, first, steps } = replay;
  const running = table.isReplayRunning;
  return h(
    'div.replay',
    { role: 'group', 'aria-label': 'Replay' },
    iconButton('first', 'First move', () => seek(table, 0)),
    iconButton('back', 'Previous move', () => stepBy(table, -1)),
    iconButton(running ? 'pause' : 'play', running ? 'Pause' : 'Play', () => toggleRunning(table), {
      class: { primary: true },
    }),
    iconButton('forward', 'Next move', () => stepBy(table, 1)),
    iconButton('last', 'Last move', () => seek(table, steps)),
    h('input', {
      type: 'range',
      'aria-label': 'Move',
      min: first,
      max: steps,
      value: step,
      oninput: ({ target }) => seek(table, target.valueAsNumber),
    }),
    h(
      'span.position',
      { vars: { digits: String(steps).length } },
      `${table.position?.step} / ${steps}`,
    ),
  );
}
