// What a race's owner, its racers and its watchers can do from the big screen.

import { enter, play, request } from '../app/actions.js';
import { downloadResults } from '../app/results.js';
import { joinLink, root } from '../app/routes.js';
import { state } from '../app/state.js';
import { confirmFirst, openDialog } from '../dialogs/dialog.js';
import { admit } from '../screens/race.js';
import { button, field, form, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { nameList } from '../ui/words.js';

const MAX_RACERS = 64;

/** @param {Race} race */
export function controlsView(race) {
  const isOwner = race.owner === state.me.name;
  const isRacer = race.standings.some(({ player }) => player === state.me.name);
  const holdsAPlace = isRacer && race.stage === 'gathering' && state.prompt === 'wait';
  return h(
    'div.buttons',
    isOwner ? ownersControls(race) : (isRacer ? racersControls : watchersControls)(race),
    race.over &&
      race.started &&
      (isOwner || isRacer) &&
      button('Rematch', () => enter('rematch'), { primary: isOwner || !race.refereed, icon: 'restart' }),
    h('a.button', { href: root.href }, holdsAPlace ? 'Leave the race' : 'Lobby'),
  );
}

/** @param {Race} race */
function ownersControls({ race, stage, started, refereed, standings, round = 0, rounds }) {
  if (stage === 'over') return started && button('Download the results', () => downloadResults(race));
  const start = stage === 'gathering' ? 'Start the race' : `Start round ${round + 1}`;
  const [end, cost] = {
    gathering: ['Call the race off', 'Everyone in it goes back to the lobby.'],
    running: [rounds ? 'End the round' : 'End the race', 'Whoever is not done is out of time.'],
    between: ['End the series', 'The points so far decide it.'],
  }[stage];
  const finish = () => confirmFirst(`${end} now?`, cost, end, () => play('finish'));
  const latecomers = state.talk.flatMap((entry) =>
    entry.type === 'info' && entry.topic === 'latecomer' && entry.race === race ? entry.player : [],
  );
  return [
    stage !== 'running' &&
      button(start, () => play('start'), { primary: true, disabled: standings.length === 0 }),
    latecomers.slice(-3).map((player) => button(`Admit ${player}`, () => admit(player))),
    (started || refereed) && button(end, finish, { icon: 'flag' }),
    button('Racers', () => openRacers(race), { icon: 'people' }),
  ];
}

/** @param {Race} race */
function racersControls({ stage, owner, round = 0 }) {
  const who = nameList([owner]);
  if (stage === 'gathering') return h('p', `You are in. Waiting for ${who} to start.`);
  return stage === 'between' && h('p', `Waiting for ${who} to start round ${round + 1}.`);
}

/** @param {Race} race */
function watchersControls({ race, started, over, standings }) {
  if (!started || over || standings.length >= MAX_RACERS) return null;
  const isAdmitted = state.talk.some(
    (it) => it.type === 'info' && it.topic === 'invitation' && it.game === race && it.occasion === 'admitted',
  );
  const props = { href: joinLink(race), class: { primary: isAdmitted } };
  return h('a.button', props, isAdmitted ? 'Join now' : 'Ask to join');
}

/** @param {number} id */
function openRacers(id) {
  let answer = '';
  const run = (/** @type {string} */ line) =>
    request(async (send) => {
      const reply = await send(line);
      const said = reply.error ?? reply.info('removed') ?? reply.info('invited') ?? reply.info('host');
      answer = said?.text ?? '';
    });
  const row = (/** @type {Racer} */ { player, account }) =>
    h(
      'li',
      { key: player },
      h('bdi', player),
      // Only an account can be a host.
      state.me.account &&
        !account &&
        button(['New code', spoken(` for ${player}`)], () => run(`recode ${player}`)),
      button(['Remove', spoken(` ${player}`)], () => run(`remove ${player}`)),
    );
  openDialog('Racers', () => [
    form(
      'form.with-button',
      ({ name }) => run(`admit ${name}`),
      field('Let a latecomer in', { name: 'name', autocomplete: 'off' }),
      h('button.button', 'Admit'),
    ),
    h('p', { role: 'status' }, answer),
    h(
      'ul.entrants',
      state.races.get(id)?.standings.filter(({ player }) => player !== state.me.name).map(row),
    ),
    state.me.account &&
      h('small', 'A host can replace a guest’s lost code. It shows here, so mind the projector.'),
  ]);
}
