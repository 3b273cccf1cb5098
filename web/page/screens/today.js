// What is on today without anyone starting it: the two dailies, and the house's quest.

import { enter } from '../app/actions.js';
import { houseLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { games } from '../games/index.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';

export function todayView() {
  const streak = state.lobby.daily?.streak;
  /** @type {(kind: CourseKind, label: string) => Tag} */
  const daily = (kind, label) =>
    button([label, standing(kind)], () => enter(`daily ${kind}`), { icon: 'day' });
  return h(
    'section.today',
    { 'aria-label': 'Today' },
    h('p', streak ? `Your streak is ${count(streak, 'day')}.` : 'New each day, the same for all.'),
    daily('zero', 'Today’s puzzle'),
    daily('quest', 'Today’s quest'),
  );
}

/** @param {CourseKind} kind */
function standing(kind) {
  const { daily } = state.lobby;
  if (daily?.ranked[kind]) return h('span.tag.gold', 'ranked');
  const first = daily?.games.find((row) => row.kind === kind);
  if (!first?.game) return null;
  if (first.score !== null) return h('span.tag', count(first.score, games[kind].unit));
  return h('span.tag', first.outcome ? 'played' : 'begun');
}

/** It keeps its height before the first news comes, so that nothing under it moves. */
export function houseView() {
  if (!state.server.house) return null;
  const { scene, events = [] } = state.lobby.house ?? {};
  const quest = scene?.kind === 'quest' ? scene : undefined;
  const leader = quest?.party.find(({ id }) => id === quest.code?.member)?.kind ?? 'hobbit';
  const cave = quest?.visited.find((visit) => visit.cave === quest.cave);
  const news = events.map(({ text }) => text).join(' ');
  return h(
    'a.call.house',
    { href: houseLink() },
    h('span.faces', portrait(leader), cave?.creature?.alive && portrait(cave.creature.kind)),
    h(
      'span.news',
      h('b', h('span.tag.live', 'Live'), ' House quest'),
      ' ',
      h('small', { key: quest?.seq }, news || 'A quest that its watchers steer by vote.'),
    ),
    ' ',
    h('span.verb', 'Join in', icon('forward')),
  );
}
