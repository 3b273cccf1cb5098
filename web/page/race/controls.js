// What a race's owner, its racers and its watchers can do from its screen.

import { play } from '../app/actions.js';
import { openRacers } from '../app/later.js';
import { downloadResults } from '../app/results.js';
import { addressOf, joinLink } from '../app/routes.js';
import { isMe, isMyRace, isRacing, state } from '../app/state.js';
import { confirmFirst, openDialog } from '../dialogs/dialog.js';
import { leaveButton, linkField, nameOrJoinView } from '../dialogs/invitation.js';
import { button, lobbyButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { canStayAwake } from '../ui/wake-lock.js';
import { nameList } from '../ui/words.js';
import { ownPlace, rematchView } from './outcome.js';
import { admitButtons, latecomersOf } from './standings.js';
import { hasTables, raceWord, roundWord } from './words.js';

const LATECOMERS_SHOWN = 2;

/** @param {Race} race */
export function controlsView(race) {
  if (state.connectAs !== 'person') return null;
  const isOwner = isMyRace(race);
  const isRacer = isRacing(race);
  const isGathering = race.stage === 'gathering';
  return h(
    'div.buttons.race-controls',
    isRacer && racersWords(race),
    isOwner ? ownersControls(race) : !isRacer && watchersControls(race),
    isGathering && isRacer && nameOrJoinView(race.race, true),
    rematchView(race),
    isGathering && isRacer ? leaveButton(`Leave the ${raceWord(race)}`) : lobbyButton(),
    // Last, so that one who comes moves no other button.
    admitButtons(race, LATECOMERS_SHOWN),
  );
}

/** @param {Race} race */
function ownersControls(race) {
  const { stage, started, refereed, standings, round = 0, rounds } = race;
  if (stage === 'over') {
    return started && button('Download the results', () => downloadResults(race.race));
  }
  const start =
    stage === 'gathering' ? `Start the ${raceWord(race)}` : `Start ${roundWord(race)} ${round + 1}`;
  const [end, cost] = {
    gathering: [`Call the ${raceWord(race)} off`, 'Everyone in it goes back to the lobby.'],
    running: hasTables(race)
      ? [`End game ${round}`, 'A table that is still playing ends, and is placed as it stands.']
      : [rounds ? 'End the round' : 'End the race', 'Whoever is not done is out of time.'],
    between: ['End the series', 'The points so far decide it.'],
  }[stage];
  const finish = () => confirmFirst(`${end} now?`, cost, end, () => play('finish'));
  const waiting = latecomersOf(race).length;
  return [
    stage !== 'running' &&
      button(start, () => play('start'), { primary: true, disabled: standings.length === 0 }),
    (started || refereed) && button(end, finish, { icon: 'flag' }),
    button(
      ['Racers', waiting > LATECOMERS_SHOWN && h('span.tag.gold', `${waiting} waiting`)],
      () => openRacers(race.race),
      { icon: 'people' },
    ),
    button('Big screen', () => offerBigScreen(race.race), { icon: 'screen' }),
  ];
}

/** @param {number} id */
function offerBigScreen(id) {
  const address = addressOf({ to: 'screen', id });
  openDialog('The big screen', () => [
    h(
      'p',
      'For a projector. It shows the race and nothing else, is signed in as no one, and goes on to your next race by itself. It cannot show a private one.',
    ),
    linkField('Its link', address),
    h(
      'a.button.primary',
      { href: address, target: '_blank' },
      icon('screen'),
      'Open it in a new tab',
    ),
    !canStayAwake &&
      h(
        'small',
        'Without HTTPS, a browser cannot keep the display awake. Turn off its sleep for the lesson.',
      ),
  ]);
}

/** @param {Race} race */
function racersWords(race) {
  const { stage, owner, round = 0, standings } = race;
  const me = standings.find(isMe);
  if (stage === 'gathering') {
    if (isMyRace(race)) return null;
    return standingBy('You are in.', `Waiting for ${nameList([owner])} to start.`);
  }
  if (stage === 'between') return standingBy(ownPlace(race), nextRoundInWords(race));
  if (hasTables(race) && stage === 'running' && me?.goes_on && !me.game) {
    return standingBy('You are in.', `You get a table in game ${round + 1}.`);
  }
  const place = ownPlace(race);
  return place && standingBy(place, '');
}

/** @param {Race} race */
function nextRoundInWords(race) {
  const { owner, round = 0, standings } = race;
  const word = roundWord(race);
  if (!standings.find(isMe)?.goes_on) return `You are out of the later ${word}s.`;
  if (isMyRace(race)) return '';
  return `Waiting for ${nameList([owner])} to start ${word} ${round + 1}.`;
}

/**
 * @param {string} lead
 * @param {string} rest
 */
const standingBy = (lead, rest) => h('p.standing-by', h('strong', lead), rest && ` ${rest}`);

/** @param {Race} race */
function watchersControls(race) {
  const { race: id, started, removed } = race;
  if (!takesLatecomers(race) || removed.includes(state.me.name)) return null;
  return started ? h('a.button', { href: joinLink(id) }, 'Ask to join') : nameOrJoinView(id, false);
}

/**
 * No table has a seat for a latecomer, so they need a game that is yet to come.
 * @param {Race} race
 */
export const takesLatecomers = (race) =>
  !race.over && !(hasTables(race) && race.started && race.round === race.rounds);
