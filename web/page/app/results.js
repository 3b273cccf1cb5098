// A race's results, as a file for a spreadsheet.

import { attempt, request } from './actions.js';

/** @param {number} race */
export function downloadResults(race) {
  return request(async (send) => {
    const results = (await attempt(send, `results ${race}`)).info('results');
    if (!results) return;
    const href = URL.createObjectURL(new Blob([results.csv], { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: `race-${race}.csv` }).click();
    URL.revokeObjectURL(href);
  });
}
