// Talk, and the command box. They share one input: a line that starts with a slash is a command.

import { attempt, request } from '../app/actions.js';
import { runCommand } from '../app/command.js';
import { openSubmit } from '../app/later.js';
import { joinLink } from '../app/routes.js';
import { drawNow, mayOnlyWatch, state, toast } from '../app/state.js';
import { audience, changeTalk, openSheet } from '../app/talk.js';
import { askToSignOut, openAccount } from '../dialogs/account.js';
import { gatheringInWords } from '../games/index.js';
import { maxLineBytes } from '../rules.js';
import { AS_TYPED, feed, form, hostMark, iconButton, segments, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';

/** @type {Record<import('../app/command.js').FormName, () => void>} */
const FORMS = {
  account: () => openAccount(),
  code: () => openAccount('code'),
  login: () => openAccount('login'),
  register: () => openAccount('register'),
  logout: askToSignOut,
  submit: () => openSubmit(),
};

/** @type {['watchers' | 'all', string][]} */
const WATCHERS_CHOICES = [
  ['watchers', 'Watchers only'],
  ['all', 'Players too'],
];

export function startCommand() {
  changeTalk({ draft: state.talk.draft || '/' });
  openSheet('talk');
  drawNow();
  document.getElementById('say')?.focus();
}

/** It shows only where the talk is out of sight. */
export function talkButton() {
  if (state.connectAs !== 'person') return null;
  const { unread } = state.talk;
  const isOpen = state.sheet === 'talk';
  return h(
    'button.button.square.opens-sheet',
    {
      type: 'button',
      title: 'Talk',
      'aria-expanded': String(isOpen),
      onclick: () => openSheet(isOpen ? null : 'talk'),
    },
    icon('talk'),
    spoken('Talk'),
    unread > 0 && h('span.unread', spoken(', '), unread > 9 ? '9+' : unread, spoken(' new')),
  );
}

export function talkView() {
  const { who, isWatcher } = audience();
  const { entries, draft, cheers } = state.talk;
  const box = h('input', {
    id: 'say',
    'aria-label': 'Say something, or type a command after a slash',
    'aria-describedby': 'audience',
    placeholder: `${mayOnlyWatch() ? 'Sign in to talk' : 'Say something'}, or /help`,
    autocomplete: 'off',
    enterkeyhint: 'send',
    ...AS_TYPED,
    value: draft,
    oninput: ({ target }) => changeTalk({ draft: target.value }),
  });
  const choose = (/** @type {string} */ choice) => changeTalk({ cheers: choice === 'all' });
  return h(
    'section.panel.talk',
    h(
      'div.sheet-head',
      h('h2', 'Talk'),
      iconButton('close', 'Close the talk', () => openSheet(null)),
    ),
    feed('Talk', entries.map(entryView)),
    isWatcher &&
      !state.table?.openVote &&
      segments('Who hears', WATCHERS_CHOICES, cheers ? 'all' : 'watchers', choose),
    h(
      'small',
      { id: 'audience' },
      draft.startsWith('/') ? 'A command, which no one hears.' : `Heard by ${who}.`,
    ),
    form(
      'form.say',
      submit,
      box,
      h('button.button.square', { 'aria-label': 'Send', title: 'Send' }, icon('send')),
    ),
  );
}

/** Talk that is refused, or that a dropped line may have lost, is put back in the box. */
function submit() {
  const { draft } = state.talk;
  const text = draft.trim();
  if (!text || text === '/') return;
  const isCommand = text.startsWith('/');
  const line = isCommand ? text.slice(1).trim() : `${audience().command} ${text}`;
  if (new Blob([line]).size > maxLineBytes) {
    return toast('That is too long for one line. Send it in parts.');
  }
  if (state.link === 'online') changeTalk({ draft: '' });
  request(async (send) => {
    if (isCommand) {
      const name = await runCommand(send, line);
      if (name) FORMS[name]();
      return;
    }
    let isSaid = false;
    try {
      isSaid = !(await attempt(send, line)).error;
    } finally {
      if (!isSaid && !state.talk.draft) changeTalk({ draft });
    }
  });
}

/** @param {Invitation} invitation */
export function invitationInWords(invitation) {
  const what = gatheringInWords(invitation);
  const words = {
    opened: ` is gathering ${what}.`,
    invited: ` invites you to ${what}.`,
    rematch: ' wants a rematch.',
    admitted: ` lets you into ${what}.`,
    started: ` has started ${what}.`,
  }[invitation.occasion];
  return [h('bdi', invitation.from), words];
}

/** @param {Keyed<Chat>} chat */
export function chatView({ key, channel, game, from, host, to, text }) {
  return h(
    'p.chat',
    { key },
    h(
      'span.tag',
      { class: { gold: channel === 'host' || channel === 'tell' } },
      game ? `${channel} ${game}` : channel,
    ),
    ' ',
    h('b', h('bdi', from), host && channel !== 'host' && hostMark(), to && [' to ', h('bdi', to)]),
    ' ',
    h('span', { dir: 'auto' }, text),
  );
}

/** @param {Keyed<TalkEntry>} entry */
function entryView(entry) {
  const { key, type, text } = entry;
  if (entry.type === 'chat') return chatView(entry);
  if (entry.type !== 'info') return h(`p.${type}`, { key }, type === 'command' && '/', text);
  return h(
    'p',
    { key },
    invitationInWords(entry),
    ' ',
    h('a', { href: joinLink(entry.game) }, 'Join'),
  );
}
