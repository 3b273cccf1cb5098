// How a race has gone for this player, and the way to the same again.

import { enter } from '../app/actions.js';
import { joinLink } from '../app/routes.js';
import { isMe, isMyRace, state, takesPartIn } from '../app/state.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';

/**
 * In a long list, a racer's own row may be far out of sight.
 * @param {Race} race
 */
export function ownPlace({ stage, standings, totals }) {
  const total = stage === 'running' ? undefined : totals?.find(isMe);
  if (total) {
    return total.points > 0
      ? `Your place: ${total.rank} of ${standings.length}, with ${count(total.points, 'point')}.`
      : 'You have no points.';
  }
  const me = standings.find(isMe);
  return me?.place ? `Your place: ${me.place} of ${standings.length}.` : '';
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
