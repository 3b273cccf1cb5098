// The rules in brief, for the help dialog.

import { h } from '../../ui/dom.js';
import { DAMAGE, FATAL_DAMAGE } from './lore.js';

const RULES = [
  'Bring the code to Mount Api, in as few moves as you can. Some passages lead one way only.',
  'A creature in a cave means one fight. Each member shows their chance of winning it.',
  `Losing costs ${DAMAGE.loss} damage and winning costs ${DAMAGE.win}. At ${FATAL_DAMAGE}, a member or a creature dies. A quiet cave heals everyone by 1.`,
  'The hobbit and each elf have a special weapon, which kills outright and works once.',
  'A creature that wins steals the code. Leave its cave, come back and beat it to get the code again.',
  'Once a goblin, an orc and a troll have died, the labyrinth is safe: only a thief still fights.',
];

export const rulesView = () =>
  h(
    'ul.rules',
    RULES.map((rule) => h('li', rule)),
  );
