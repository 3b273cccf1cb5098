// A race's results, as a file for a spreadsheet.

import { attempt, request } from './actions.js';

const KEPT_MS = 5 * 60_000;

/** @param {number} race */
export function downloadResults(race) {
  return request(async (send) => {
    const results = (await attempt(send, `results ${race}`)).info('results');
    if (!results) return;
    const href = URL.createObjectURL(new Blob([results.csv], { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: `race-${race}.csv` }).click();
    // Safari reads it only once its user has agreed to the download.
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  });
}
