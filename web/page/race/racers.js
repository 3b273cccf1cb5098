// The owner's list of racers: letting one in, taking one out, and replacing a lost code.

import { admit, attempt, request } from '../app/actions.js';
import { isMe, state, toast } from '../app/state.js';
import { confirmFirst, openDialog } from '../dialogs/dialog.js';
import { botMark, button, field, form, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { admitButtons, byName, labelOf } from './standings.js';

/** @param {number} id */
export function openRacers(id) {
  openDialog('Racers', () => {
    const race = state.races.get(id);
    if (!race) return null;
    // By name, since the standings reorder themselves under the mouse.
    const others = byName(race).filter((racer) => !isMe(racer));
    return [
      form(
        'form.with-button',
        ({ name }) => admit({ player: name, handle: name }),
        field('Let a latecomer in', { name: 'name', autocomplete: 'off' }),
        h('button.button', 'Admit'),
      ),
      h('div.buttons', admitButtons(race)),
      h(
        'ul.entrants',
        others.map((racer) => rowView(race, racer)),
      ),
    ];
  });
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
function rowView(race, racer) {
  const { handle, account } = racer;
  const id = race.race;
  const label = labelOf(race, racer);
  // Only an account can be a host.
  const mayRecode = state.me.account && !account;
  return h(
    'li',
    { key: handle },
    h('span', h('bdi', label), botMark(racer)),
    mayRecode &&
      button(['New code', spoken(` for ${label}`)], () => askToRecode(id, label, handle)),
    button(['Remove', spoken(` ${label}`)], () => askToRemove(id, label, handle)),
  );
}

/**
 * @param {number} id
 * @param {string} player
 * @param {string} handle
 */
function askToRemove(id, player, handle) {
  const back = () => openRacers(id);
  const remove = () => {
    back();
    request(async (send) => {
      if (!(await attempt(send, `remove ${handle}`)).error) toast(`${player} is out of the race.`);
    });
  };
  confirmFirst(
    `Remove ${player}?`,
    'They are out of the race and its talk, until you admit them again.',
    'Remove',
    remove,
    back,
  );
}

/**
 * @param {number} id
 * @param {string} player
 * @param {string} handle
 */
function askToRecode(id, player, handle) {
  const back = () => openRacers(id);
  const recode = () =>
    request(async (send) => {
      const code = (await attempt(send, `recode ${handle}`)).info('host')?.code;
      if (!code) return back();
      openDialog(`New code for ${player}`, () => [
        h('p.new-code', h('code', code)),
        h(
          'p',
          'In the page, they tap their name and enter it under Code. In a terminal, it follows ',
          h('code', 'resume'),
          '.',
        ),
        button('Done', back, { primary: true }),
      ]);
    });
  const consequence =
    'Their old code stops working. The new one shows on this screen, so mind the projector.';
  confirmFirst(`Give ${player} a new code?`, consequence, 'Show the code', recode, back);
}
