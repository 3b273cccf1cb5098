// A game in view, whether it is played, watched or replayed. Its own module draws the stage.

import { isMyTurn, play } from '../app/actions.js';
import { seek, stepBy, toggleRunning } from '../app/replay.js';
import { root, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { confirmFirst, openDialog } from '../dialogs/dialog.js';
import { games, titlesOf } from '../games/index.js';
import { button, feed, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { nameList } from '../ui/words.js';
import { linkField } from './invitation.js';
import { clockView, racePanel } from './race.js';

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
 * @param {Table} table
 * @returns {Layout}
 */
export function tableLayout(table) {
  const { scene } = table;
  const game = games[scene.kind];
  const race = table.role === 'player' && scene.race && state.races.get(scene.race);
  const story = table.story
    .filter(game.tells ?? Boolean)
    .map(({ seq, event, text }) =>
      h('p', { key: seq, class: { [TONES[event] ?? 'plain']: true } }, text),
    );
  return {
    title: `${scene.seats && isMyTurn(table) ? 'Your move: ' : ''}${titlesOf(scene)[0]}`,
    main: [heading(table), h('div.stage', game.stage(table), momentView()), replayBar(table)],
    side: [
      h('section.panel', { key: 'about' }, game.facts(table), tools(table)),
      race && racePanel(race),
      h(
        'section.panel.story',
        h('h2', 'Moves'),
        feed('Moves', story.length > 0 ? story : [h('p.note', 'Moves will appear here.')]),
      ),
    ],
  };
}

/** @param {Table} table */
function heading({ scene, role, watchers }) {
  const isLive = role === 'watcher' && scene.phase !== 'over';
  const race = role === 'player' ? state.races.get(scene.race ?? 0) : null;
  const [title, subtitle] = titlesOf(scene);
  const who =
    (role !== 'player' || scene.seats) &&
    scene.players.length > 0 &&
    ` · ${nameList(scene.players)}`;
  return h(
    'div.heading',
    h(
      'a.button.square',
      { href: root.href, 'aria-label': 'Back to the lobby', title: 'Back to the lobby' },
      icon('back'),
    ),
    h('h1', { tabindex: -1 }, title, ' ', h('small', subtitle, who)),
    h(
      'p.tags',
      race?.stage === 'running' && clockView(race),
      isLive && h('span.tag.live', 'Live'),
      role === 'replay' && h('span.tag', 'Replay'),
      role === 'player' && watchers > 0 && h('span.tag', `${watchers} watching`),
      scene.race ? h('span.tag', 'Race') : !scene.ranked && h('span.tag', 'Unranked'),
    ),
  );
}

/** @param {Table} table */
function tools(table) {
  const { scene, role } = table;
  const isPlaying = role === 'player' && scene.phase !== 'over' && scene.phase !== 'wait';
  const help = isPlaying && !scene.race && games[scene.kind].tools(table);
  const share = () =>
    openDialog('Share this game', () => [
      h('p', 'The link shows the game live, and its replay once it is over.'),
      linkField('Link', watchLink(scene.game)),
    ]);
  const resign = () =>
    confirmFirst(
      'Give up this game?',
      games[scene.kind].resigning ??
        'This cannot be undone. To put it aside for later, go back to the lobby instead.',
      'Give up',
      () => play('resign'),
    );
  return [
    h(
      'div.buttons.even',
      help,
      button('Share', share, { icon: 'link' }),
      role !== 'player' &&
        scene.race &&
        h('a.button', { href: watchLink(scene.race) }, icon('cup'), 'Standings'),
      isPlaying && button('Give up', resign, { icon: 'flag' }),
    ),
    help && scene.ranked && h('small', 'A hint makes this game unranked.'),
  ];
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
  if (!table.replay) return null;
  const { step, first, steps, wanted, running } = table.replay;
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
      value: wanted ?? step,
      oninput: ({ target }) => seek(table, target.valueAsNumber),
    }),
    h('span.position', `${step} / ${steps}`),
  );
}
