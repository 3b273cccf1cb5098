// What surrounds every screen, and the choice of screen.

import { historyLink, root, scoresLink } from '../app/routes.js';
import { state, tableInView, update } from '../app/state.js';
import { openAccount } from '../dialogs/account.js';
import { dialogView } from '../dialogs/dialog.js';
import { openHelp } from '../dialogs/help.js';
import { iconButton, spoken } from '../ui/controls.js';
import { h, patch } from '../ui/dom.js';
import { keepingFocus } from '../ui/focus.js';
import { icon } from '../ui/icons.js';
import { bannerView } from './banner.js';
import { lobbyLayout } from './lobby.js';
import { absentLayout, joinLayout, loadingLayout, waitingLayout } from './notices.js';
import { raceLayout } from './race.js';
import { historyLayout, scoresLayout } from './records.js';
import { tableLayout } from './table.js';
import { talkView } from './talk.js';

let lastKey = 'loading';

export function draw() {
  const { screen } = state;
  const { title, main, side } = layoutOf(screen);
  const key = `${screen.is}${tableInView()?.scene.game ?? ''}`;
  const isNew = key !== lastKey && lastKey !== 'loading';
  lastKey = key;

  const tabTitle = title ? `${title} · ${state.server.name}` : state.server.name;
  if (document.title !== tabTitle) document.title = tabTitle;
  const page = [
    header(),
    h(
      'div.columns',
      { class: { [`is-${screen.is}`]: true, stale: state.link !== 'online' } },
      h('main', { key, class: { busy: state.moving } }, main),
      h('aside', { 'aria-label': 'Details and talk' }, side, screen.is !== 'loading' && talkView()),
    ),
    h('section.notices', { 'aria-label': 'Notices' }, h('div', { role: 'alert' }, toastView())),
    dialogView(),
  ];
  keepingFocus(() => patch(document.body, page), isNew);
  if (isNew) scrollTo(0, 0);
}

/**
 * @param {AppScreen} screen
 * @returns {Layout}
 */
function layoutOf(screen) {
  switch (screen.is) {
    case 'loading':
      return loadingLayout();
    case 'lobby':
      return lobbyLayout();
    case 'waiting':
      return waitingLayout();
    case 'table':
      return tableLayout(screen.table);
    case 'race':
      return raceLayout(screen);
    case 'join':
      return joinLayout(screen);
    case 'absent':
      return absentLayout(screen);
    case 'scores':
      return scoresLayout(screen);
    case 'history':
      return historyLayout(screen);
  }
}

function header() {
  /** @type {(is: string, href: string, ...content: Content[]) => Tag} */
  const link = (is, href, ...content) =>
    h(`a.to-${is}`, { href, 'aria-current': state.screen.is === is && 'page' }, content);
  const logo = h('img', { src: `${root}static/icon.svg`, alt: '', width: 28, height: 28 });
  const me = h(
    'button.button.me',
    { type: 'button', onclick: () => openAccount() },
    icon('person'),
    spoken('You are '),
    h('bdi', state.me.name),
  );
  return h(
    'header',
    h(
      'div.bar',
      h(
        'nav',
        { 'aria-label': 'Pages' },
        link('lobby', root.href, logo, h('span', state.server.name)),
        link('scores', scoresLink(), 'Scores'),
        link('history', historyLink(), 'History'),
      ),
      iconButton('help', 'How to play', () => openHelp(tableInView()?.scene.kind)),
      state.me.name && me,
    ),
    h('div', { role: 'status' }, bannerView()),
  );
}

function toastView() {
  if (!state.toast) return null;
  const dismiss = iconButton('close', 'Dismiss', () => update({ toast: null }));
  return h('div.toast', { key: state.toast.key }, h('p', state.toast.text), dismiss);
}
