// What a game offers once it is over: its replay, its review, and the way to the next.

import { attempt, enter, oneAtATime, openCrowd } from '../app/actions.js';
import { classScreens, homeworkOf } from '../app/classes.js';
import { loadReviewView } from '../app/later.js';
import {
  houseLink,
  publicLink,
  replayLink,
  scoresLink,
  viewLink,
  watchLink,
} from '../app/routes.js';
import { isMe, isMyRace, myGameIn, state } from '../app/state.js';
import { stepAway } from '../app/visits.js';
import { openDialog } from '../dialogs/dialog.js';
import { withCopyButton } from '../dialogs/invitation.js';
import { ownPlace, rematchView } from '../race/outcome.js';
import { raceWord, roundWord } from '../race/words.js';
import { button, lobbyButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { nameList } from '../ui/words.js';

/** The name of a labyrinth or board that was made for one game, and has no scores to look up. */
const ONE_OFF = /^new-(easy|normal|hard)-[0-9a-f]{4}$/;

/** @param {Table} table */
export const replayButton = ({ scene }) =>
  h('a.button', { href: replayLink(scene.game) }, 'Replay');

/** @param {Table} table */
export function reviewButton({ scene }) {
  return button('Review', () =>
    oneAtATime(async (send) => {
      await stepAway(send);
      const review = (await attempt(send, `review ${scene.game}`)).info('review');
      if (!review) return;
      const view = await loadReviewView(scene.kind);
      if (view) openDialog('Review', () => view(review));
    }),
  );
}

/** @param {Info<'ending'>} ending Of a daily. */
function shareButton({ game, replay, share = '' }) {
  // The server may not know the name by which this browser has reached it.
  const text = replay ? share.replace(replay, publicLink(watchLink(game))) : share;
  const box = h('textarea', { readonly: true, rows: 7, 'aria-label': 'Your result', value: text });
  const open = () =>
    openDialog('Share your result', () => [
      h('p', 'It gives no move away.'),
      withCopyButton(box, text),
    ]);
  return button('Share result', open, { primary: true, icon: 'link' });
}

/** @param {Scene} scene Of a quest that its watchers have steered to its end. */
function anotherCrowd({ game, house }) {
  const { to } = state.route;
  // These go on to the next by themselves.
  if (to === 'follow' || (house && to === 'screen')) return null;
  if (house) return h('a.button.primary', { href: houseLink() }, 'Next quest');
  return button('Play again together', () => openCrowd(`rematch ${game}`), { primary: true });
}

/**
 * The first to press it gathers the same people again, and the rest join them.
 * @param {Table} table
 */
export const rematchButton = ({ scene }) =>
  button('Play again together', () => enter(`rematch ${scene.game}`), {
    primary: true,
    icon: 'people',
  });

/**
 * Where to go once a game is over.
 * @param {Table<QuestScene | ZeroScene>} table
 * @param {Content} [review]
 */
export function whatNext(table, review) {
  const { game, kind, name, race, players } = table.scene;
  if (table.role === 'replay') return review && h('div.buttons', review);
  if (race) return afterARound(table, race, review);
  if (table.role === 'watcher') {
    return h(
      'div.buttons',
      table.scene.crowd && anotherCrowd(table.scene),
      replayButton(table),
      review,
      lobbyButton(),
    );
  }

  const homework = homeworkOf(table.scene);
  if (homework && classScreens) return classScreens.afterHomework(table, homework, review);

  const { ending } = table;
  const onward =
    players.length > 1
      ? rematchButton(table)
      : [
          ending &&
            button(`Next: ${ending.next}`, () => enter(`${kind} ${ending.next}`), {
              primary: ending.won && !ending.share,
            }),
          button('Play again', () => enter(`again ${game}`), {
            primary: !ending?.won && !ending?.share,
          }),
        ];
  return [
    ending && h('p.verdict', { role: 'status' }, ending.text),
    h(
      'div.buttons',
      ending?.share && shareButton(ending),
      onward,
      replayButton(table),
      review,
      !ONE_OFF.test(name) && h('a.button', { href: scoresLink(name) }, 'Scores'),
    ),
  ];
}

/**
 * Where to go from a game of a race.
 * @param {Table} table
 * @param {number} id
 * @param {Content} [review]
 */
export function afterARound(table, id, review) {
  const race = table.role === 'player' ? state.races.get(id) : undefined;
  const me = race?.standings.find(isMe);
  const next = myGameIn(race);
  if (next && next !== table.scene.game) {
    return [
      h('p.verdict', 'That game is over, and your next has begun.'),
      h('div.buttons', h('a.button.primary', { href: watchLink(next) }, 'Play on')),
    ];
  }
  const rematch = race && rematchView(race);
  return [
    race &&
      h('p.verdict', me ? howItStands(race, me) : `You are no longer in this ${raceWord(race)}.`),
    h(
      'div.buttons',
      rematch,
      h('a.button', { href: viewLink(id), class: { primary: !rematch } }, 'See the standings'),
      replayButton(table),
      // A review would give the board away while others are still at it.
      race?.stage !== 'running' && review,
    ),
  ];
}

/**
 * @param {Race} race
 * @param {Racer} me
 */
function howItStands(race, me) {
  const next = `the next ${roundWord(race)}`;
  const onward = isMyRace(race)
    ? `You start ${next} from the standings.`
    : `You are taken to ${next} when ${nameList([race.owner])} starts it.`;
  const sentences = [
    race.over && `The ${raceWord(race)} is over.`,
    ownPlace(race),
    me.goes_on && onward,
  ];
  return sentences.filter(Boolean).join(' ');
}
