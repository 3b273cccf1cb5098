// The first three places.

import { podiumOf } from '../app/lists.js';
import { update } from '../app/state.js';
import { games } from '../games/index.js';
import { botMark, button, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { count } from '../ui/words.js';
import { minutesAndSeconds } from './clock.js';
import { playsView } from './plays.js';
import { hasTables } from './words.js';

/** Up to this many names stand on three steps of one width. More need the room of a wider step. */
const MAX_ON_EVEN_STEPS = 6;

/** A step grows with those who share it, up to this many. */
const WIDEST_STEP = 6;

/** The room that a bot's mark takes, in letters of a name. */
const MARK_LENGTH = 4;

/**
 * Those in first place. Several can share it in a series.
 * @param {Race} race
 */
export function leadersOf({ totals, standings }) {
  const first = totals
    ? totals.filter(({ rank, points }) => rank === 1 && points > 0)
    : standings.filter(({ rank, score }) => rank === 1 && score !== null);
  return first.map(({ player }) => player);
}

/**
 * Shows the podium in place of the standings, or those again. The choice ends with its round.
 * @param {Race} race
 */
export function podiumSwitch(race) {
  const podium = podiumOf(race);
  const flip = () => podium && update({ podium: { ...podium, isChosen: !podium.isChosen } });
  return button(podium?.isChosen ? 'Standings' : 'Podium', flip, {
    icon: 'cup',
    disabled: !podium,
  });
}

/** @param {Race} race */
export function podiumView(race) {
  const podium = podiumOf(race)?.answer;
  if (!podium) return h('div.finale');
  const { places } = podium;
  const isEven = places.length <= MAX_ON_EVEN_STEPS;
  const steps = [1, 2, 3].map((rank) => {
    const tied = places.filter((place) => place.rank === rank);
    if (tied.length === 0) return isEven && emptyStep(rank);
    return stepView(race, tied, isEven ? 1 : Math.min(tied.length, WIDEST_STEP));
  });
  return h(
    'div.finale',
    places.length > 0
      ? h('ol.podium', { 'aria-label': 'Podium' }, steps)
      : h('p.empty', hasTables(race) ? 'No one has a point.' : 'No one succeeded.'),
    playsView(race, podium),
  );
}

/**
 * A tie leaves a rank to no one. Its step stays, which keeps the winner in the middle.
 * @param {number} rank
 */
const emptyStep = (rank) =>
  h(`li.rank-${rank}`, { 'aria-hidden': 'true', vars: { width: 1 } }, h('span.plinth'));

/**
 * @param {Race} race
 * @param {Podium['places']} tied All who have one rank.
 * @param {number} width Beside that of the other steps.
 */
function stepView({ kind }, tied, width) {
  const [{ rank, score, seconds, points }] = tied;
  const longest = Math.max(
    ...tied.map(({ player, bot }) => player.length + (bot ? MARK_LENGTH : 0)),
  );
  const result =
    points === null
      ? `${count(score ?? 0, games[kind].unit)} · ${minutesAndSeconds(seconds ?? 0)}`
      : count(points, 'point');
  return h(
    'li',
    {
      key: rank,
      class: { [`rank-${rank}`]: true, shared: tied.length > 2 },
      vars: { width },
    },
    rank === 1 && icon('cup'),
    h(
      'b',
      { vars: { length: longest } },
      tied.map((place) => [h('span', h('bdi', place.player), botMark(place)), ' ']),
    ),
    h('small', result),
    h('span.plinth', spoken(tied.length > 1 ? 'Tied for place ' : 'Place '), rank),
  );
}
