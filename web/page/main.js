// Joins the parts: the socket feeds the state, and the state is drawn.

import { onKey } from './app/keys.js';
import { followLinks } from './app/links.js';
import { revisit } from './app/navigation.js';
import { applyTheme } from './app/preferences.js';
import { receive } from './app/receive.js';
import { drawWith } from './app/state.js';
import { findPublicRoot, keepFresh, settle } from './app/upkeep.js';
import { startSession } from './net/session.js';
import { draw } from './screens/shell.js';

applyTheme();
drawWith(draw);
followLinks();
keepFresh();
document.addEventListener('keydown', onKey);
startSession({
  onMessage: receive,
  onReady: (send) => findPublicRoot(send).then(() => revisit(send)),
  onIdle: settle,
});
