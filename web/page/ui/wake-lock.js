// Keeps the display from going to sleep. Browsers allow it only on HTTPS and at localhost.

export const canStayAwake = 'wakeLock' in navigator;

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let isWanted = false;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (!canStayAwake || wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  // A device that is saving its battery refuses, and then there is nothing more to try.
  lock =
    isWanted && !document.hidden ? navigator.wakeLock.request('screen').catch(() => null) : null;
}

// The browser takes the lock away whenever the tab is hidden.
document.addEventListener('visibilitychange', renew);
