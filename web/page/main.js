// Joins the parts: the socket feeds the state, and the state is drawn.

import { arrive } from './app/account.js';
import { takeClaimFromAddress } from './app/claim.js';
import { followLinks } from './app/links.js';
import { comeBack } from './app/navigation.js';
import { followTheme } from './app/preferences.js';
import { receive } from './app/receive.js';
import { drawWith } from './app/state.js';
import { restoreTalk } from './app/talk.js';
import { keepFresh, settle } from './app/upkeep.js';
import { startSession } from './net/session.js';
import { onKey } from './screens/keys.js';
import { draw } from './screens/shell.js';
import { followViewport } from './ui/viewport.js';

if (!document.documentElement.hasAttribute('data-unusable')) {
  document.getElementById('boot')?.remove();
  followTheme();
  followViewport();
  takeClaimFromAddress();
  followLinks();
  arrive();
  restoreTalk();
  drawWith(draw);
  keepFresh();
  document.addEventListener('keydown', onKey);
  startSession({ onMessages: receive, onReady: comeBack, onIdle: settle });
}
