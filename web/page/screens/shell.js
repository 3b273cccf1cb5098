// What surrounds every screen.

import { classLink, historyLink, root, scoresLink } from '../app/routes.js';
import { screenOf } from '../app/screen.js';
import { state } from '../app/state.js';
import { openSheet } from '../app/talk.js';
import { accountButton } from '../dialogs/account.js';
import { dialogView } from '../dialogs/dialog.js';
import { helpButton } from '../dialogs/help.js';
import { raceLayout } from '../race/index.js';
import { iconButton } from '../ui/controls.js';
import { h, patch } from '../ui/dom.js';
import { keepingFocus } from '../ui/focus.js';
import { isNarrow } from '../ui/viewport.js';
import { stayAwake } from '../ui/wake-lock.js';
import { bannerView } from './banner.js';
import { joinLayout, signInLayout, whoLayout } from './join.js';
import { lobbyLayout } from './lobby.js';
import { absentLayout, elsewhereLayout, loadingLayout, waitingLayout } from './notices.js';
import { historyLayout, scoresLayout } from './records.js';
import { tableLayout } from './table.js';
import { talkButton, talkView } from './talk.js';
import { toastsView } from './toasts.js';

/** These need the whole width, so the talk opens over them. */
const WIDE_SCREENS = ['race', 'class', 'enrol', 'slips'];

/** @type {{is: AppScreen['is'], key: string, layout: Layout}} */
let shown = { is: 'loading', key: 'loading', layout: { title: '', main: null } };

export function draw() {
  const before = shown;
  const screen = screenOf(state) ?? (shown.is === 'loading' ? { is: 'loading' } : null);
  // The last screen stays up until the next is whole.
  if (screen && (state.visits === 0 || screen.is === 'loading')) {
    const key = screen.is === 'table' ? `game ${screen.table.scene.game}` : screen.is;
    shown = { is: screen.is, key, layout: layoutOf(screen) };
  }
  const { title } = shown.layout;
  const tabTitle = title ? `${title} · ${state.server.name}` : state.server.name;
  if (document.title !== tabTitle) document.title = tabTitle;
  stayAwake(shown.is === 'race' || state.route.to === 'screen');

  const isNew = shown.key !== before.key && before.is !== 'loading';
  keepingFocus(() => patch(document.body, page(screen === null || state.visits > 0)), isNew);
  if (isNew) scrollTo(0, 0);
}

/** @param {boolean} isOutdated */
function page(isOutdated) {
  const { is, key, layout } = shown;
  const { connectAs, link, moving, route, sheet, dialog } = state;
  const hasTalk = connectAs === 'person' && is !== 'loading';
  const classes = {
    [`is-${is}`]: true,
    [`shows-${sheet}`]: sheet,
    'has-sheets': isNarrow() || WIDE_SCREENS.includes(is),
    'big-screen': route.to === 'screen',
    stale: state.isSigningOut || (connectAs && link !== 'online'),
  };
  return h(
    'div.page',
    { class: classes },
    route.to !== 'screen' && header(is),
    h('div.banners', { role: 'status' }, bannerView(is)),
    h(
      'div.columns',
      h('main', { key, class: { busy: moving || isOutdated } }, layout.main),
      h('aside', { 'aria-label': 'Details and talk' }, detailsView(layout), hasTalk && talkView()),
    ),
    // Nothing outside an open dialog can be seen clearly, or read out.
    dialog ? dialogView(dialog, toastsView()) : toastsView(),
  );
}

/**
 * @param {AppScreen} screen
 * @returns {Layout}
 */
function layoutOf(screen) {
  switch (screen.is) {
    case 'loading':
      return loadingLayout();
    case 'who':
      return whoLayout();
    case 'elsewhere':
      return elsewhereLayout();
    case 'lobby':
      return lobbyLayout();
    case 'waiting':
      return waitingLayout();
    case 'table':
      return tableLayout(screen.table);
    case 'race':
      return raceLayout(screen.race);
    case 'join':
      return joinLayout(screen);
    case 'absent':
      return absentLayout(screen);
    case 'scores':
      return scoresLayout(screen);
    case 'history':
      return historyLayout(screen);
    case 'signin':
      return signInLayout(screen);
    case 'class':
    case 'enrol':
    case 'slips':
      return screen.layout();
  }
}

/** @param {Layout} layout */
function detailsView({ side }) {
  const close = iconButton('close', 'Close the details', () => openSheet(null));
  return side && h('div.details', h('div.sheet-head', h('h2', 'Details'), close), side);
}

/** @param {AppScreen['is']} current */
function header(current) {
  /** @type {(is: string, href: string, ...content: Content[]) => Tag} */
  const link = (is, href, ...content) =>
    h(`a.to-${is}`, { href, 'aria-current': current === is && 'page' }, content);
  const logo = h('img', {
    src: new URL('../icon.svg', import.meta.url).href,
    alt: '',
    width: 28,
    height: 28,
  });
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
        state.homework?.host && link('class', classLink(), 'Classes'),
      ),
      helpButton(),
      talkButton(),
      accountButton(),
    ),
  );
}
