// What can be played, and what is being played.

import { enter } from '../app/actions.js';
import { showMore } from '../app/lists.js';
import { addressOf, historyLink, joinLink, watchLink } from '../app/routes.js';
import { mayOnlyWatch, state } from '../app/state.js';
import { openGather } from '../dialogs/gather.js';
import { games, isKnown, kinds, titlesOf } from '../games/index.js';
import { rivalsOffer } from '../games/rivals/gathering.js';
import { button, hostMark, once, panel, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { capital, count, nameList } from '../ui/words.js';

const LEVELS = ['easy', 'normal', 'hard'];

/** A class's homework must not push the invitations out of sight. */
const SUBMISSIONS_AT_FIRST = 4;

const openSubmit = async () => (await import('../dialogs/submit.js')).openSubmit();

/** @returns {Layout} */
export function lobbyLayout() {
  const rows = state.lobby.games.rows.filter(isKnown);
  const unfinished = state.lobby.unfinished.filter(isKnown);
  const isMine = (/** @type {GameRow} */ row) => unfinished.some(({ game }) => game === row.game);
  const calls = [
    ...rows.filter((row) => row.joinable && !isMine(row)).map(invitationCard),
    ...unfinished.map(unfinishedCard),
  ];
  return {
    title: '',
    main: [
      h('h1.spoken', { tabindex: -1 }, 'Lobby'),
      state.server.name !== 'Questline' && h('p.server-name', state.server.name),
      state.server.motd && h('p.motd', state.server.motd),
      h('div.offers', kinds.map(offer)),
      calls.length > 0 && h('ul.calls', { 'aria-label': 'Games waiting for you' }, calls),
    ],
    side: [livePanel(rows.filter((row) => !row.joinable)), peoplePanel()],
  };
}

/**
 * @param {number} key
 * @param {string} href
 * @param {string} verb
 * @param {string} title
 * @param {string} detail
 */
function call(key, href, verb, title, detail) {
  const words = h('span', h('b', title), ' ', h('small', detail));
  return h('li', { key }, h('a.call', { href }, words, ' ', h('span.verb', verb, icon('forward'))));
}

/** @param {GameRow} row */
function invitationCard({ game, kind, race, name, players }) {
  const who = players.length > 0 ? `with ${nameList(players, 3)}` : 'Be the first in';
  const what = `${race ? 'A race on' : 'A Fellowship for'} ${name}`;
  return call(game, joinLink(game), 'Join', kind === 'rivals' ? 'A table of Rivals' : what, who);
}

/** @param {PastGame} past */
function unfinishedCard({ game, kind, name, race }) {
  const [title, subtitle] = titlesOf({ kind, name });
  return call(game, watchLink(game), 'Continue', race ? `Your race on ${name}` : title, subtitle);
}

/** @param {Kind} kind */
function offer(kind) {
  const game = games[kind];
  return h(
    `section.offer.for-${kind}`,
    { 'aria-label': game.title },
    h('div.poster', game.art()),
    h('h2', game.title),
    h('p', game.pitch),
    kind === 'rivals' ? rivalsOffer() : courseOffer(kind),
  );
}

/** @param {CourseKind} kind */
function courseOffer(kind) {
  const game = games[kind];
  const courses = state.lobby.courses[kind];
  const submitted = courses.rows.filter(({ owner }) => owner);
  const shown = courses.pages > 1 ? submitted : submitted.slice(0, SUBMISSIONS_AT_FIRST);
  const tiles = (/** @type {Course[]} */ rows) =>
    h(
      'ul.courses',
      rows.map((course) => courseView(kind, course)),
    );
  const isRanked = state.lobby.daily?.ranked[kind];
  return [
    h(
      'div.buttons',
      button('Play', () => start(kind, courses.rows[0]?.name ?? ''), {
        primary: true,
        icon: 'play',
      }),
      button(['Daily', isRanked && h('span.tag.gold', 'ranked')], () => enter(`daily ${kind}`), {
        icon: 'day',
      }),
      button('With friends', () => openGather(kind), { icon: 'people' }),
    ),
    h('h3', 'Something that no one has seen'),
    h(
      'div.buttons.even',
      LEVELS.map((level) =>
        button([capital(level), spoken(` new ${game.ground}`)], () => enter(`${kind} new ${level}`)),
      ),
    ),
    courses.rows.length > 0 && h('h3', `Or pick a ${game.ground}`),
    tiles(courses.rows.filter(({ owner }) => !owner)),
    shown.length > 0 && [h('h3', 'Made by players'), tiles(shown)],
    h(
      'div.buttons',
      (courses.more || shown.length < submitted.length) && button('Show more', () => showMore(courses)),
      state.lobby.takesFiles && !mayOnlyWatch() && button('Hand one in', openSubmit),
    ),
  ];
}

/**
 * @param {CourseKind} kind
 * @param {Course} course
 */
function courseView(kind, course) {
  const { name, owner, won, own_best: best } = course;
  return h(
    'li',
    { key: name },
    h(
      'button.course',
      { type: 'button', onclick: once(() => start(kind, name)) },
      h('b', name.split('/').at(-1)),
      ' ',
      owner && [h('small', 'by ', h('bdi', owner)), ' '],
      h('small', games[kind].describe(course)),
      best !== null && [' ', h('small', { class: { won } }, won ? [icon('tick'), 'Won'] : 'Cleared', ` in ${best}`)],
    ),
  );
}

/**
 * Goes back to a game left unfinished on this course, so that browsing does not pile them up.
 * @param {Kind} kind
 * @param {string} name
 */
function start(kind, name) {
  const begun = state.lobby.unfinished.find(
    (past) => past.kind === kind && past.name === name && !past.shared && !past.race,
  );
  enter(begun ? `resume ${begun.game}` : `${kind} ${name}`);
}

/** @param {GameRow[]} rows */
function livePanel(rows) {
  const items = rows.map(({ game, kind, name, players, watchers, race }) =>
    h(
      'li',
      { key: game },
      h(
        'a.live',
        { href: watchLink(game) },
        h(
          'span',
          h('b', race ? `Race of ${players.length}` : nameList(players, 3)),
          ' ',
          h('small', titlesOf({ kind, name }).join(' · ')),
        ),
        h('span.watchers', icon('eye'), watchers > 0 && [watchers, spoken(' watching')]),
      ),
    ),
  );
  const listing = state.lobby.games;
  return panel(
    'Live now',
    items.length > 0 ? h('ul.rows', items) : h('p.empty', 'No one is playing at the moment.'),
    h(
      'div.buttons',
      h('a.button', { href: addressOf({ to: 'follow' }) }, icon('eye'), 'Watch whatever is on'),
      listing.more && button('Show more', () => showMore(listing)),
    ),
  );
}

function peoplePanel() {
  const { people = [], total = 0 } = state.lobby.who ?? {};
  const names = people.map(({ name, host }) =>
    h('li', { key: name }, h('a', { href: historyLink(name) }, h('bdi', name), host && hostMark())),
  );
  const rest = total > people.length && h('li', `and ${count(total - people.length, 'other')}`);
  return panel('Here now', h('ul.people', names, rest));
}
