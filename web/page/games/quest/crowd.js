// What only a quest's watchers have: its chance, and in a crowd's quest the votes and their clock.

import { state } from '../../app/state.js';
import { spoken } from '../../ui/controls.js';
import { secondsUntil } from '../../ui/countdown.js';
import { h } from '../../ui/dom.js';
import { count } from '../../ui/words.js';

/** @import { QuestTable } from './index.js' */

/** @param {QuestTable} table */
export function watchersBar(table) {
  const { role, scene, chance, openVote } = table;
  if (role !== 'watcher' || scene.race || scene.daily || scene.summary || scene.phase === 'wait') {
    return null;
  }
  // The player of this very game may be in the tab beside this one.
  const mayHaveASeat =
    !scene.crowd && state.connectAs === 'onlooker' && state.route.to !== 'screen';
  const hasChance = scene.party.length > 0 && !mayHaveASeat;
  const parts = [hasChance && chanceView(chance), openVote && clockView(openVote)];
  const tally =
    state.route.to === 'screen' && openVote && scene.party.length > 0 && tallyView(openVote);
  return [tally, parts.some(Boolean) && h('div.watchers-bar', parts)];
}

/**
 * The leaders, large enough for the back of a room.
 * @param {NonNullable<Table['votes']>} vote
 */
function tallyView({ votes }) {
  const leaders = votes
    .slice(0, 4)
    .map(({ move, count: number }) => h('span', { key: move }, `${move} `, h('b', number)));
  return h('p.tally', leaders.length > 0 ? leaders : h('span', 'No votes yet'));
}

/** @param {Table['chance']} chance */
function chanceView(chance) {
  const swing = chance?.swing;
  return h(
    'div.chance',
    h('small', 'Chance to deliver'),
    h('span.gauge', { vars: { part: (chance?.percent ?? 0) / 100 } }),
    h('b', chance ? `${chance.percent}%` : '…'),
    h(
      'span.swing',
      { role: 'status', class: { up: swing && swing > 0 } },
      swing && [`${swing > 0 ? 'Up' : 'Down'} ${Math.abs(swing)}!`, spoken(' points of chance')],
    ),
  );
}

/** @param {NonNullable<Table['votes']>} votes */
function clockView({ votes, voters, seconds_left: seconds, heardAt }) {
  const cast = votes.reduce((sum, vote) => sum + vote.count, 0);
  const turnout = h('small', `${cast} of ${voters} voted`);
  if (seconds === null || state.link !== 'online') return h('div.turnout', turnout);

  const left = h(
    'b',
    { role: 'timer' },
    secondsUntil(heardAt + seconds * 1000),
    ' s',
    spoken(' left'),
  );
  return h('div.turnout', turnout, left);
}

/**
 * How many have voted for a move, to go on its button.
 * @param {QuestTable} table
 * @param {string} line
 */
export function voteBadge({ openVote }, line) {
  const votes = openVote?.votes.find(({ move }) => move === line)?.count;
  if (!votes) return null;
  const isOwn = openVote?.own === line;
  return h(
    'span.votes',
    { class: { own: isOwn } },
    h('span', { 'aria-hidden': 'true' }, isOwn && '✓ ', votes),
    spoken(`, ${count(votes, 'vote')}${isOwn ? ', with yours' : ''}`),
  );
}
