// Before the start: finding a table, who has sat down, and how many parties there will be.

import { play } from '../../app/actions.js';
import { prefer, preferences } from '../../app/preferences.js';
import { redraw } from '../../app/state.js';
import { invitation, leaveButton, nameOrJoinView } from '../../dialogs/invitation.js';
import { button, lobbyButton, segments } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { LEVELS, capital, nameList } from '../../ui/words.js';
import { question } from '../parts.js';
import { LETTERS, crest } from './parties.js';
import { lessonView } from './rules.js';

/** @import { RivalsTable } from './index.js' */

const MIN_PARTIES = 2;

/** @type {[PartyLevel, string][]} */
const LEVEL_CHOICES = LEVELS.map((level) => [level, capital(level)]);

/** @param {RivalsTable} table */
export function gatheringView(table) {
  const { scene, local, role } = table;
  const { players } = scene;
  if (scene.phase === 'over') {
    return h('div.muster', question('The table was closed'), lobbyButton());
  }

  const mayStart = table.isMyTurn;
  const size = Math.max(local.size, players.length);
  const { level } = preferences;
  const seats = LETTERS.slice(0, mayStart ? size : players.length).map((letter, n) =>
    h(
      'li',
      { key: letter },
      crest(letter),
      ' ',
      players[n] ? h('bdi', players[n]) : h('small', 'Computer'),
    ),
  );
  /** @type {[string, string][]} */
  const sizes = LETTERS.map((_, n) => [String(n + 1), String(n + 1)]);
  const picker = segments(
    'Parties',
    sizes.slice(Math.max(MIN_PARTIES, players.length) - 1),
    String(size),
    (chosen) => {
      local.size = Number(chosen);
      redraw();
    },
  );
  return h(
    'div.muster',
    question(
      mayStart
        ? 'Start now, or wait for friends'
        : `Waiting for ${nameList(scene.turn.length > 0 ? scene.turn : players, 2)} to start`,
    ),
    h('ul.seats', { 'aria-label': 'Seats' }, seats),
    mayStart &&
      size > players.length &&
      h(
        'div.buttons.starter',
        h('span', { 'aria-hidden': 'true' }, 'Computers'),
        segments('Computers', LEVEL_CHOICES, level, (chosen) => prefer({ level: chosen })),
      ),
    mayStart &&
      h(
        'div.buttons.starter',
        h('span', { 'aria-hidden': 'true' }, 'Parties'),
        picker,
        button('Start', () => play(`start ${size} ${level}`), { primary: true, icon: 'play' }),
      ),
    nameOrJoinView(scene.game, role === 'player'),
    lessonView(),
    invitation(scene.game, role === 'player'),
    role === 'player' && leaveButton('Leave the table'),
  );
}
