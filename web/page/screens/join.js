// What a link to join or to sign in may have to ask first.

import { signOut } from '../app/account.js';
import { enter } from '../app/actions.js';
import { replaceRoute } from '../app/address.js';
import { go, revisit, useThisTab } from '../app/navigation.js';
import { watchLink } from '../app/routes.js';
import { state } from '../app/state.js';
import { signInForm } from '../dialogs/account.js';
import { nameForm } from '../dialogs/invitation.js';
import { traits } from '../games/quest/muster.js';
import { recall } from '../net/person.js';
import { button, once } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { portrait } from '../ui/figures.js';
import { capital, nameList } from '../ui/words.js';
import { notice } from './notices.js';

export function whoLayout() {
  const { route } = state;
  const name = nameList([recall().name ?? '']);
  const consequence = recall().account
    ? 'it signs them out'
    : 'it forgets them, and only their resume code can bring their games back';
  const asThem = () => {
    replaceRoute(route);
    useThisTab();
  };
  return notice(
    `Are you ${name}?`,
    portrait('hobbit'),
    `This browser was last used by ${name}. If you are someone else, ${consequence}.`,
    h(
      'div.stack',
      button(`Yes, ${route.to === 'join' ? 'join' : 'go on'} as ${name}`, asThem, {
        primary: true,
      }),
      button('No, I am someone else', () => signOut(route)),
      route.to === 'join' && button('Only watch', () => go({ to: 'screen', id: route.id })),
    ),
  );
}

/** @param {Extract<AppScreen, {is: 'signin'}>} screen */
export const signInLayout = ({ why }) => notice('Sign in', portrait('hobbit'), why, signInForm());

/** @param {Extract<AppScreen, {is: 'join'}>} screen */
export function joinLayout({ id, asks }) {
  const onlyWatch = h('a', { href: watchLink(id) }, 'Only watch');
  const owner = nameList([state.races.get(id)?.owner ?? '']);
  if (asks === 'name') {
    const text = `Give your name, and ${owner} is asked to let you in.`;
    return notice(
      'This race has started',
      portrait('hobbit'),
      text,
      nameForm('Ask to join', revisit),
      onlyWatch,
    );
  }
  if (asks === 'owner') {
    const text = `${owner} has been asked to let you in. You join as soon as they do.`;
    return notice('Waiting to be let in', portrait('wizard'), text, onlyWatch);
  }
  const choices = /** @type {const} */ (['elf', 'dwarf']).map((folk) =>
    h(
      'button.card',
      { type: 'button', onclick: once(() => enter(`join ${id} ${folk}`)) },
      portrait(folk),
      h('strong', capital(folk)),
      ' ',
      h('small', traits(folk)),
    ),
  );
  const text = 'Who will you be? A dwarf fights best, but a weapon wins one fight outright.';
  return notice('Join the Fellowship', null, text, h('div.folk', choices), onlyWatch);
}
