// What can be played, and what is being played.

import { enter, playCourse } from '../app/actions.js';
import { classScreens } from '../app/classes.js';
import { openGather } from '../app/later.js';
import { showMore } from '../app/lists.js';
import { addressOf, historyLink, joinLink, replayLink, watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import {
  courseKinds,
  games,
  gatheringInWords,
  isKnown,
  kinds,
  playersOf,
  titlesOf,
} from '../games/index.js';
import { raceInWords } from '../race/words.js';
import { button, hostMark, panel, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { capital, count, nameList } from '../ui/words.js';
import { shelfView } from './shelf.js';
import { houseView, todayView } from './today.js';

/** @returns {Layout} */
export function lobbyLayout() {
  const rows = state.lobby.games.rows.filter(isKnown);
  return {
    title: '',
    main: [
      h('h1.spoken', { tabindex: -1 }, 'Lobby'),
      state.server.name !== 'Questline' && h('p.server-name', state.server.name),
      classScreens?.lobbyView(),
      h('div.offers', kinds.map(offer)),
      todayView(),
      houseView(),
      callsView(rows.filter((row) => row.joinable)),
      state.server.motd && h('p.motd', state.server.motd),
      h('div.shelves', courseKinds.map(shelfView)),
    ],
    side: [livePanel(rows.filter((row) => !row.joinable)), recentPanel(), peoplePanel()],
  };
}

/** @param {Kind} kind */
function offer(kind) {
  const game = games[kind];
  const play = kind === 'rivals' ? playRivals : () => playCourse(kind);
  return h(
    `section.offer.for-${kind}`,
    { 'aria-label': game.title },
    h('div.poster', game.art()),
    h('h2', game.title),
    h('p', game.pitch),
    h(
      'div.buttons',
      button('Play', play, { primary: true, icon: 'play' }),
      button('With friends', () => openGather(kind), { icon: 'people' }),
    ),
  );
}

/** Someone who has stepped away from a table that is gathering needs no second one. */
function playRivals() {
  const own = state.lobby.unfinished.find(
    ({ kind, gathering, race }) => kind === 'rivals' && gathering && !race,
  );
  enter(own ? `resume ${own.game}` : 'rivals');
}

/**
 * It is one row however many there are, so that none moves anything else by coming or going.
 * @param {GameRow[]} gatherings
 */
function callsView(gatherings) {
  const { unfinished } = state.lobby;
  const isMine = (/** @type {GameRow} */ row) => unfinished.some(({ game }) => game === row.game);
  // A racer's game stands for its series.
  const isRepeat = (/** @type {Wire.UnfinishedRow} */ { game }) =>
    unfinished.some((other) => other.race === game && other.game !== game);
  return h(
    'ul.calls',
    { 'aria-label': 'Games waiting for you' },
    unfinished.filter((row) => isKnown(row) && !isRepeat(row)).map(unfinishedCall),
    gatherings.filter((row) => !isMine(row)).map(invitationCall),
    call('any', addressOf({ to: 'follow' }), 'Watch', 'Whatever is on', 'One game after another'),
    call(
      'rivals',
      addressOf({ to: 'follow', of: 'rivals' }),
      'Watch',
      'Rivals',
      'One table after another',
    ),
  );
}

/**
 * @param {number | string} key
 * @param {string} href
 * @param {string} verb
 * @param {string} title
 * @param {string} detail
 */
function call(key, href, verb, title, detail) {
  const words = h('span', h('b', title), ' ', h('small', detail));
  const props = { href, class: { quiet: verb === 'Watch' } };
  return h('li', { key }, h('a.call', props, words, ' ', h('span.verb', verb, icon('forward'))));
}

/** @param {GameRow} row */
function invitationCall(row) {
  const who = row.players.length > 0 ? `with ${nameList(row.players, 3)}` : 'Be the first in';
  return call(row.game, joinLink(row.game), 'Join', capital(gatheringInWords(row)), who);
}

/** @param {Wire.UnfinishedRow} row */
function unfinishedCall(row) {
  const { game, race, gathering } = row;
  if (gathering) {
    return call(
      game,
      watchLink(game),
      'Return',
      capital(gatheringInWords(row)),
      'Waiting to start',
    );
  }
  const [title, subtitle] = titlesOf(row);
  return call(
    game,
    watchLink(game),
    'Continue',
    race ? `Your ${raceInWords(row)}` : title,
    subtitle,
  );
}

/** @param {GameRow[]} rows */
function livePanel(rows) {
  const items = rows.map((row) =>
    gameItem(
      row,
      watchLink(row.game),
      row.race ? `Race of ${row.players.length}` : playersOf(row, 3),
      icon('eye'),
      row.watchers > 0 && [row.watchers, spoken(' watching')],
    ),
  );
  const listing = state.lobby.games;
  return panel(
    'Live now',
    items.length > 0 ? h('ul.rows', items) : h('p.empty', 'No person is playing at the moment.'),
    listing.more && button('Show more', () => showMore(listing)),
  );
}

function recentPanel() {
  const items = state.lobby.recent
    .filter(isKnown)
    .map((row) => gameItem(row, replayLink(row.game), `${row.who}: ${row.result}`, icon('play')));
  return items.length > 0 && panel('Worth seeing', h('ul.rows', items));
}

/**
 * @param {GameRow | Wire.RecentRow} row
 * @param {string} href
 * @param {string} title
 * @param {Content[]} aside
 */
function gameItem(row, href, title, ...aside) {
  const words = h('span', h('b', title), ' ', h('small', titlesOf(row).join(' · ')));
  return h('li', { key: row.game }, h('a.live', { href }, words, h('span.watchers', aside)));
}

function peoplePanel() {
  const { people = [], total = 0 } = state.lobby.who ?? {};
  const names = people.map(({ name, host }) =>
    h('li', { key: name }, h('a', { href: historyLink(name) }, h('bdi', name), host && hostMark())),
  );
  const rest = total > people.length && h('li', `and ${count(total - people.length, 'other')}`);
  return panel('Here now', h('ul.people', names, rest));
}
