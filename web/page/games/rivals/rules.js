// Rivals in three lines for a first game, and in brief for the help dialog.

import { h } from '../../ui/dom.js';
import { portrait } from '../../ui/figures.js';
import { DAMAGE, FATAL_DAMAGE } from '../quest/lore.js';

const LESSON = /** @type {const} */ ([
  [
    'troll',
    'Take the code',
    'A troll guards it. Each round, all pick a way in secret, and move at once.',
  ],
  [
    'elf',
    'Fight for it',
    'Beat whoever holds it. A weapon kills, unless the foe draws too. A cave with an anvil gives it back.',
  ],
  ['wizard', 'Bring it home', 'The first to deliver it at their own door wins.'],
]);

export const RULES = [
  'Take the code from the troll or a rival, carry it to the door with your letter, and deliver it.',
  'Each round, everyone picks a way in secret, and all move at once. With others at the table, time may run out: then you head for the code, or home with it.',
  'A creature fights whoever enters its cave. Parties fight only in the code’s cave, and whoever beats its holder takes it.',
  'Your strongest member fights, unless you pick another before you pick a way.',
  `Losing costs ${DAMAGE.loss} damage and winning costs ${DAMAGE.win}. At ${FATAL_DAMAGE}, a member dies. A quiet round heals everyone by 1, and a party that is wiped out starts afresh at its door.`,
  'The hobbit and the elf have a weapon each. It kills, unless the foe draws one too, and is spent only if a fight comes. Near the code, it is kept for that fight.',
  'End a round in a forge, a cave with an anvil, and a spent weapon comes back.',
  'Lose to a rival, and you are dazed for a round. A rival who comes the other way blocks the carrier.',
];

export function lessonView() {
  const steps = LESSON.map(([who, title, text]) =>
    h('li', portrait(who), h('p', h('b', title), ' ', h('small', text))),
  );
  return h('ul.lesson', { 'aria-label': 'How to play' }, steps);
}
