// The page's addresses. The server knows `watch/ID`, `join/ID` and `signin`, and the rest are fragments.

import { state } from './state.js';

/** Where the page is served from, which may be a sub-path behind a proxy. */
export const root = new URL(document.baseURI);

// A relative base would be resolved afresh each time the address changes.
document.querySelector('base')?.setAttribute('href', root.href);

/**
 * @param {{pathname: string, hash: string}} url
 * @returns {Route}
 */
export function routeOf({ pathname, hash }) {
  const [, verb, digits] =
    /^(watch|join)\/(\d{1,15})$/.exec(pathname.slice(root.pathname.length)) ?? [];
  // A link that is pasted from a message often brings the end of its sentence along.
  const [to, query] = hash
    .slice(1)
    .replace(/[.,;:!?)]+$/, '')
    .split('?');
  const id = Number(digits);
  if (pathname === `${root.pathname}signin`) {
    return { to: 'signin', name: [...new URLSearchParams(hash.slice(1)).keys()][0] ?? '' };
  }
  if (verb === 'join') return { to: 'join', id };
  if (verb === 'watch') {
    if (to === 'screen') return { to, id };
    const step = /^step=(\d{1,9})$/.exec(to)?.[1];
    return { to: 'watch', id, step: step === undefined ? undefined : Number(step) };
  }

  if (to === 'watch') {
    const of = /** @type {const} */ (['rivals', 'house']).find((word) => query === `of=${word}`);
    return { to: 'follow', of };
  }
  const params = new URLSearchParams(query);
  // The name becomes part of a line, and a link must not be able to add another.
  const name = (params.get('of') ?? '').replace(/\p{Cc}/gu, '');
  if (to === 'class' || to === 'enrol' || to === 'slips') return { to, name };
  if (to !== 'scores' && to !== 'history') return { to: 'lobby' };
  return { to, name, page: Math.max(1, parseInt(params.get('page') ?? '') || 1) };
}

/** @param {Route} route */
export function addressOf(route) {
  switch (route.to) {
    case 'lobby':
      return root.href;
    case 'follow':
      return `${root}#watch${route.of ? `?of=${route.of}` : ''}`;
    case 'watch':
      return `${root}watch/${route.id}${route.step === undefined ? '' : `#step=${route.step}`}`;
    case 'screen':
      return `${root}watch/${route.id}#screen`;
    case 'join':
      return `${root}join/${route.id}`;
    case 'signin':
      return `${root}signin${route.name && `#${encodeURIComponent(route.name)}`}`;
    case 'class':
    case 'enrol':
    case 'slips':
    case 'scores':
    case 'history': {
      const params = new URLSearchParams();
      if (route.name) params.set('of', route.name);
      if ('page' in route && route.page > 1) params.set('page', String(route.page));
      // A name's own last mark must not pass for the end of a sentence.
      const query = String(params).replace(/\.$/, '%2E');
      return `${root}#${route.to}${query && `?${query}`}`;
    }
  }
}

/**
 * One of the page's own addresses, as others reach it.
 * @param {string} address
 */
export const publicLink = (address) =>
  (state.publicRoot ?? root.href) + address.slice(root.href.length);

/** @param {number} id */
export const watchLink = (id) => addressOf({ to: 'watch', id });

/**
 * As `watchLink`, but a big screen stays one.
 * @param {number} id
 */
export const viewLink = (id) =>
  addressOf({ to: state.route.to === 'screen' ? 'screen' : 'watch', id });

/** @param {number} id */
export const replayLink = (id) => addressOf({ to: 'watch', id, step: 0 });

/** @param {number} id */
export const joinLink = (id) => addressOf({ to: 'join', id });

export const houseLink = () => addressOf({ to: 'follow', of: 'house' });

export const scoresLink = (name = '', page = 1) => addressOf({ to: 'scores', name, page });

export const historyLink = (name = '', page = 1) => addressOf({ to: 'history', name, page });

export const classLink = (name = '') => addressOf({ to: 'class', name });
