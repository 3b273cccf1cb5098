// The link that makes a server's first host.

import { refuse } from './refusals.js';
import { root } from './routes.js';
import { state, toast, update } from './state.js';
import { read, write } from './storage.js';

/** Moves the secret from the address bar, where a room could read it, to this tab's storage. */
export function takeClaimFromAddress() {
  const secret = /^claim\/([\w-]+)/.exec(location.pathname.slice(root.pathname.length))?.[1];
  if (!secret) return;
  write('tab', 'claim', secret);
  history.replaceState(null, '', root);
}

/**
 * A guest's secret is kept until they have an account.
 * @param {Send} send
 */
export async function tryClaim(send) {
  const secret = read('tab', 'claim');
  if (!secret || state.connectAs !== 'person') return;
  const { error } = await send(`claim ${secret}`);
  update({ isClaiming: error?.code === 'account' });
  if (!error) {
    write('tab', 'claim', null);
    toast(
      'You are now the host. To teach, choose Classes. For the rest, type /help host in the talk box.',
    );
  } else if (error.code === 'bad_claim') {
    write('tab', 'claim', null);
    update({ claimRefusal: error.cause });
  } else if (!state.isClaiming) {
    refuse(error);
  }
}
