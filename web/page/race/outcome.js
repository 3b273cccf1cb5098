// How a race has gone for this player, and the way to the same again.

import { enter } from '../app/actions.js';
import { joinLink } from '../app/routes.js';
import { isMe, isMyRace, state, takesPartIn } from '../app/state.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';
import { hasTables, ordinal } from './words.js';

/** @type {Record<string, string>} */
const WHY_UNPLACED = {
  undelivered: 'Your table had no winner.',
  idle: 'You left most orders to the clock, so this game gives you no points.',
  resigned: 'You gave this game up.',
  out_of_time: 'Your table ran out of time.',
};

/**
 * In a long list, a racer's own row may be far out of sight.
 * @param {Race} race
 */
export function ownPlace(race) {
  const { stage, standings, totals } = race;
  const me = standings.find(isMe);
  const total = stage === 'running' && !hasTables(race) ? undefined : totals?.find(isMe);
  const atTable = hasTables(race) && me ? ownResultAtTable(me) : '';
  if (total) {
    const overall =
      total.points > 0
        ? `Your place${hasTables(race) ? ' in the series' : ''}: ${total.rank} of ${standings.length}, with ${count(total.points, 'point')}.`
        : 'You have no points.';
    const hasWon = race.over && total.points > 0 && total.rank === 1;
    return [atTable, overall, hasWon && 'You win the series!'].filter(Boolean).join(' ');
  }
  return me?.place ? `Your place: ${me.place} of ${standings.length}.` : '';
}

/** @param {Racer} me */
function ownResultAtTable({ game, place, outcome }) {
  if (!game || !outcome) return '';
  return place ? `You came ${ordinal(place)} at your table.` : (WHY_UNPLACED[outcome] ?? '');
}

/**
 * Only its referee can open a refereed race's rematch, so its racers get a way in once they are asked.
 * @param {Race} race
 */
export function rematchView(race) {
  if (!race.over || !race.started || !takesPartIn(race)) return null;
  if (isMyRace(race) || !race.refereed) {
    const rematch = () => enter(`rematch ${race.race}`);
    return button('Rematch', rematch, { primary: true, icon: 'restart' });
  }
  const asked = state.talk.entries
    .filter((entry) => entry.type === 'info')
    .find((it) => it.occasion === 'rematch' && it.from === race.owner && it.game > race.race);
  return asked && h('a.button.primary', { href: joinLink(asked.game) }, 'Join the rematch');
}
