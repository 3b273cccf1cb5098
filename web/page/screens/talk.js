// Talk, and the command box. They share one input: a line that starts with a slash is a command.

import { attempt, request } from '../app/actions.js';
import { runCommand } from '../app/command.js';
import { joinLink } from '../app/routes.js';
import { mayOnlyWatch, state } from '../app/state.js';
import { AS_TYPED, button, feed, form, hostMark, iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { focusHome } from '../ui/focus.js';
import { icon } from '../ui/icons.js';
import { admit } from './race.js';

/** The server takes 1,024 bytes, and a character can be four. */
const MAX_LINE = 250;

/**
 * Whom `say` reaches from each prompt that is not at a table.
 * @type {Record<string, string>}
 */
const AUDIENCES = { lobby: 'lobby', replay: 'lobby', watch: 'watchers' };

const input = () => /** @type {HTMLInputElement} */ (document.getElementById('say'));

export function startCommand() {
  input().value ||= '/';
  input().focus();
}

export function talkView() {
  const isWatching = state.prompt === 'watch';
  const { screen } = state;
  const runsRace = screen.is === 'race' && state.races.get(screen.id)?.owner === state.me.name;
  const audience = runsRace && isWatching ? 'race' : (AUDIENCES[state.prompt] ?? 'table');
  const prompt = isWatching ? 'Talk' : `Talk to the ${audience}`;
  const box = h('input', {
    id: 'say',
    'aria-label': 'Say something, or type a command after a slash',
    placeholder: `${mayOnlyWatch() ? 'Sign in to talk' : prompt}, or /help`,
    autocomplete: 'off',
    enterkeyhint: 'send',
    maxlength: MAX_LINE,
    ...AS_TYPED,
    onkeydown: ({ key }) => key === 'Escape' && focusHome(),
  });
  return h(
    'section.panel.talk',
    h('h2', 'Talk'),
    feed('Talk', state.talk.map(entryView)),
    form(
      'form.say',
      () => submit('say'),
      box,
      h(
        'button.button.square',
        { 'aria-label': `Send to the ${audience}`, title: `Send to the ${audience}` },
        icon('send'),
      ),
      isWatching && iconButton('people', 'Cheer: send to the players too', () => submit('cheer')),
    ),
  );
}

/** @param {'say' | 'cheer'} verb */
function submit(verb) {
  const line = input().value.trim();
  // What cannot be sent stays in the box.
  if (state.link === 'online') input().value = '';
  if (/^\/\s*\S/.test(line)) runCommand(line.slice(1).trim());
  else if (line && line !== '/') request((send) => attempt(send, `${verb} ${line}`));
}

/** @param {State['talk'][0]} entry */
function entryView(entry) {
  const { key, text } = entry;
  if (entry.type === 'info') {
    // The sentence ends with the line to type, which the link or button stands for.
    const words = text.replace(/[:.]\s'[^:]*$/, '. ');
    const action =
      entry.topic === 'latecomer'
        ? button('Admit', () => admit(entry.player))
        : h('a', { href: joinLink(entry.game) }, 'Join');
    return h('p', { key }, words, action);
  }
  if (entry.type !== 'chat') {
    return h(`p.${entry.type}`, { key }, entry.type === 'command' && '/', text);
  }
  const { channel, from, host, to } = entry;
  return h(
    'p.chat',
    { key },
    h('span.tag', { class: { gold: channel === 'host' || channel === 'tell' } }, channel),
    ' ',
    h('b', h('bdi', from), host && channel !== 'host' && hostMark(), to && [' to ', h('bdi', to)]),
    ' ',
    h('bdi', text),
  );
}
