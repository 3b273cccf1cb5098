// Files for a spreadsheet.

import { attempt, request } from './actions.js';

const KEPT_MS = 5 * 60_000;

/** @param {number} race */
export function downloadResults(race) {
  return request(async (send) => {
    const results = (await attempt(send, `results ${race}`)).info('results');
    if (results) download(`race-${race}.csv`, new Blob([results.csv], { type: 'text/csv' }));
  });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads it only once its user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
