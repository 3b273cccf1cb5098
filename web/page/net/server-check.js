// Asks the server over HTTP how things stand. A browser does not say why a socket failed, and Firefox
// makes each failed one delay the next, by up to a minute.

import { root } from '../app/routes.js';

const TIMEOUT_MS = 8000;

/** This page's files are under `static/VERSION/`. */
const ownVersion = new URL('..', import.meta.url).pathname.split('/').at(-2);

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
const ask = (path, options) =>
  fetch(new URL(path, root), { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });

/**
 * @returns {Promise<{trouble?: string, isUpgraded?: boolean}>} With neither, a socket is worth trying.
 */
export async function checkServer() {
  try {
    const response = await ask('static/version');
    if (response.status === 429) {
      return { trouble: 'The server has too many connections just now.' };
    }
    if (!response.ok) return { trouble: `The server is not answering (error ${response.status}).` };
    const version = await response.text();
    // A network that wants a sign-in of its own answers every request with its form.
    if (!/^[0-9a-f]+$/.test(version)) {
      return { trouble: 'Something else answers in the server’s place.' };
    }
    return { isUpgraded: version !== ownVersion };
  } catch {
    return {
      trouble: navigator.onLine ? 'The server cannot be reached.' : 'This device is offline.',
    };
  }
}

/** For when the server answers, and yet its socket does not open. */
export async function whyNoSocket() {
  // Under the page's own policy of no referrer, some browsers would hide the origin too.
  const response = await ask('ws', { method: 'POST', referrerPolicy: 'same-origin' }).catch(
    () => null,
  );
  switch (response?.status) {
    case 400:
      return 'The host’s proxy garbles each visitor’s address. The server’s log has the cure.';
    case 403:
      return 'The server does not know this page as its own. Its host should make the proxy pass on the Host header, or give --public-url.';
    default:
      return 'The server is there, but something on the way blocks WebSockets. If it is the host’s proxy, it must pass on the Upgrade header over HTTP/1.1.';
  }
}
