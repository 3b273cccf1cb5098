// The screens of a class. The page loads this only for a host or a pupil.

import { signInFor } from '../app/visits.js';
import { state } from '../app/state.js';
import { notice } from '../screens/notices.js';
import { visitEnrol } from './enrol.js';
import { visitClass } from './marks.js';
import { slipsLayout } from './slips.js';

export { lobbyView } from './homework.js';
export { showSlips } from './slips.js';
export { afterHomework, markOfFile, taskOfFile } from './verdict.js';

await new Promise((loaded, failed) => {
  const href = new URL('class.css', import.meta.url).href;
  const sheet = { rel: 'stylesheet', href, onload: loaded, onerror: failed };
  document.head.append(Object.assign(document.createElement('link'), sheet));
});

/**
 * @param {Send} send
 * @param {ClassRoute} route
 * @returns {Promise<Answer | Route>}
 */
export async function visit(send, { to, name }) {
  if (!state.me.account) return signInFor('Only a host can see a class.');
  const [listed] = await Promise.all([send('classes'), send('homework')]);
  const classes = listed.info('classes')?.classes;
  if (!classes) {
    return { is: to, layout: () => notice('No class to show', null, listed.error?.cause) };
  }
  if (to === 'enrol') return visitEnrol(name, classes);
  if (to === 'slips') return { is: to, layout: () => slipsLayout(name) };
  return visitClass(send, name, classes);
}
