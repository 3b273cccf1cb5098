// Scores and history.

import { openRaces } from '../app/later.js';
import { go } from '../app/navigation.js';
import { historyLink, replayLink, scoresLink, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { courseKinds, games, isKnown, titlesOf } from '../games/index.js';
import { ordinal } from '../race/words.js';
import { button, dataTable, placeView, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count, nameList, resultOf } from '../ui/words.js';

const SPREAD_SHOWN = 4;

const days = new Intl.DateTimeFormat(undefined, {
  day: 'numeric',
  month: 'short',
  timeZone: 'UTC',
});

/** @param {string} date */
const dateView = (date) => h('time', { datetime: date, title: date }, days.format(new Date(date)));

/**
 * @param {Extract<AppScreen, {is: 'scores'}>} screen
 * @returns {Layout}
 */
export function scoresLayout({ name, page, lists }) {
  const more = lists.some((list) => list.more);
  return {
    title: 'Scores',
    main: h(
      'div.sheet',
      h('div.buttons.apart', h('h1', { tabindex: -1 }, 'Scores'), coursePicker(name)),
      lists.filter(isKnown).map(scoreList),
      pager(page, more, (to) => scoresLink(name, to)),
    ),
  };
}

/** @param {string} name */
function coursePicker(name) {
  const option = (/** @type {string} */ value, text = value) => h('option', { value }, text);
  const groups = courseKinds.map((kind) => {
    const names = state.lobby.courses[kind].rows.map((course) => course.name);
    return { label: games[kind].title, names };
  });
  const isListed = ['', 'daily', 'rivals', ...groups.flatMap(({ names }) => names)].includes(name);
  return h(
    'select',
    {
      'aria-label': 'Whose scores to show',
      value: name,
      onchange: ({ target }) => go({ to: 'scores', name: target.value, page: 1 }),
    },
    option('', 'Last played'),
    option('daily', 'Today’s daily games'),
    option('rivals', games.rivals.title),
    !isListed && option(name),
    groups.map(({ label, names }) =>
      h(
        'optgroup',
        { label },
        names.map((each) => option(each)),
      ),
    ),
  );
}

/** @param {Topics['scores']} list */
function scoreList({ kind, name, spread, scores, own, unranked }) {
  // Those who met in one game of Rivals are all listed with it.
  const isShown = scores.some(({ game, player }) => game === own?.game && player === own.player);
  const rows = [...scores, ...(own && !isShown ? [own] : [])].map(
    ({ rank, player, account, score, wins, game, date }) => ({
      key: `${game} ${player}`,
      mine: game === own?.game && player === own.player,
      cells: [
        placeView(rank),
        // A guest's name may be someone else's by now.
        account ? h('a', { href: historyLink(player) }, h('bdi', player)) : h('bdi', player),
        [
          h('a', { href: replayLink(game) }, count(score, games[kind].unit), spoken(': replay')),
          wins !== undefined && [' ', h('small', count(wins, 'win'))],
        ],
        dateView(date),
      ],
    }),
  );
  const isRating = kind === 'rivals';
  const [title, subtitle] = isRating ? [games.rivals.title, 'Ratings'] : [name, games[kind].title];
  return [
    h('h2', title, ' ', h('small', subtitle)),
    spread.length > 0 && !isRating && spreadView(spread, games[kind].unit),
    rows.length > 0
      ? dataTable(
          `Best results on ${name}`,
          ['Place', 'Player', isRating ? 'Rating' : 'Best', 'Date'],
          rows,
        )
      : h('p.empty', 'No results yet. The first could be yours.'),
    unranked > 0 &&
      h(
        'p',
        h('small', `This leaves out ${count(unranked, 'result')} of yours: unranked, or private.`),
      ),
  ];
}

/**
 * How many reached each of the best few scores.
 * @param {Topics['scores']['spread']} spread
 * @param {string} unit
 */
function spreadView(spread, unit) {
  const shown = spread
    .slice(0, SPREAD_SHOWN)
    .map(({ score, players }) => `${count(score, unit)} by ${count(players, 'player')}`);
  return h('p', shown.join(' · '), spread.length > SPREAD_SHOWN && ' · …');
}

/**
 * @param {Extract<AppScreen, {is: 'history'}>} screen
 * @returns {Layout}
 */
export function historyLayout({ name, page, list }) {
  const isMine = list.player === state.me.name;
  const title = isMine ? 'Your games' : `Games of ${nameList([list.player])}`;
  const whileUnfinished = isMine ? 'Continue' : 'Watch';
  const rows = list.games.filter(isKnown).map((past) => {
    const { game, kind, outcome } = past;
    const notes = [
      past.race && 'race',
      past.shared && kind !== 'rivals' && 'shared',
      past.private && 'private',
      !past.ranked && 'unranked',
    ];
    const verb = outcome ? 'Replay' : whileUnfinished;
    const [heading, subheading] = titlesOf(past);
    const cells = [
      [h('b', heading), ' ', h('small', subheading)],
      [
        past.place ? `${ordinal(past.place)} place` : resultOf(past, games[kind].unit),
        ' ',
        h('small', notes.filter(Boolean).join(', ')),
      ],
      dateView(past.date),
      h('a', { href: outcome ? replayLink(game) : watchLink(game) }, verb, spoken(` game ${game}`)),
    ];
    return { key: game, cells };
  });
  return {
    title,
    main: h(
      'div.sheet',
      h(
        'div.buttons.apart',
        h('h1', { tabindex: -1 }, title),
        isMine && button('Your races', () => openRaces()),
      ),
      rows.length > 0
        ? dataTable(title, ['Game', 'Result', 'Date', 'Link'], rows)
        : h('p.empty', 'No games yet.'),
      pager(page, list.more, (to) => historyLink(name, to)),
    ),
  };
}

/**
 * @param {number} page
 * @param {boolean} more
 * @param {(page: number) => string} linkTo
 */
function pager(page, more, linkTo) {
  if (page === 1 && !more) return null;
  return h(
    'div.buttons',
    page > 1 && h('a.button', { key: 'previous', href: linkTo(page - 1) }, 'Previous page'),
    more && h('a.button', { key: 'next', href: linkTo(page + 1) }, 'Next page'),
  );
}
