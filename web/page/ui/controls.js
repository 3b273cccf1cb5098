// Controls that many screens use.

import { root } from '../app/routes.js';
import { h } from './dom.js';
import { icon } from './icons.js';

/** @import { IconName } from './icons.js' */

/**
 * @param {Content} label
 * @param {() => void} onclick
 * @param {{icon?: IconName, primary?: boolean, disabled?: boolean, repeats?: boolean}} [options] One that
 *   `repeats` stays where it is, and takes every click however quick.
 */
export function button(label, onclick, { icon: name, primary, disabled, repeats } = {}) {
  const key = typeof label === 'string' ? label : undefined;
  const props = {
    key,
    type: 'button',
    class: { primary },
    disabled,
    onclick: repeats ? onclick : once(onclick),
  };
  return h('button.button', props, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  const own = { type: 'button', 'aria-label': label, title: label, onclick };
  return h('button.button.square', { ...own, ...props }, icon(name));
}

export const lobbyButton = () => h('a.button', { href: root.href }, 'Lobby');

/**
 * Skips the second half of a double click, which would land on whatever the first half put there.
 * @param {() => void} action
 * @returns {(event: MouseEvent) => void}
 */
export function once(action) {
  return (event) => {
    if (event.detail !== 2) action();
  };
}

/**
 * @param {string} selector
 * @param {(values: Record<string, string>) => void} submit
 * @param {Content[]} children
 */
export function form(selector, submit, ...children) {
  /** @type {Props['onsubmit']} */
  const onsubmit = (event) => {
    event.preventDefault();
    const values = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
    submit(Object.fromEntries(values));
  };
  return h(selector, { onsubmit }, children);
}

/** Keeps a phone's keyboard from correcting names and commands. */
export const AS_TYPED = { autocapitalize: 'none', autocorrect: 'off', spellcheck: 'false' };

/**
 * @param {string} label
 * @param {Tag} control
 */
export const labelled = (label, control) =>
  h('label.field', { key: label }, h('span', label), control);

/**
 * @param {string} label
 * @param {Props} props
 */
export function field(label, props) {
  return labelled(label, h('input', { required: true, ...AS_TYPED, ...props }));
}

/**
 * @param {string} label
 * @param {Props} props
 */
export function checkbox(label, props) {
  return h('label.check', h('input', { type: 'checkbox', ...props }), label);
}

/**
 * One choice among a few, all in sight.
 * @template {string} T
 * @param {string} label
 * @param {[value: T, text: string][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  const radios = choices.map(([value, text]) => {
    const props = { type: 'radio', name: label, checked: value === chosen };
    return h('label', h('input', { ...props, onchange: () => choose(value) }), text);
  });
  return h('div.segments', { role: 'radiogroup', 'aria-label': label }, radios);
}

/**
 * A titled box.
 * @param {string} title
 * @param {Content[]} children
 */
export function panel(title, ...children) {
  return h('section.panel', { key: title }, h('h2', title), children);
}

/**
 * Words for a screen reader alone.
 * @param {Content} text
 */
export const spoken = (text) => h('span.spoken', text);

/**
 * A list that grows at its end, is read out as it does, and stays scrolled to its newest line.
 * @param {string} label
 * @param {Tag[]} lines
 */
export function feed(label, lines) {
  return h('div.feed', { role: 'log', 'aria-label': label, tabindex: 0 }, h('div', lines));
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {{cells: Content[], key: string | number, mine?: boolean}[]} rows
 */
export function dataTable(label, headings, rows) {
  const head = h(
    'tr',
    headings.map((heading) => h('th', { scope: 'col' }, heading)),
  );
  const body = rows.map(({ cells, key, mine }) =>
    h(
      'tr',
      { key, class: { mine } },
      cells.map((cell) => h('td', cell)),
    ),
  );
  return h('table.data', { 'aria-label': label }, h('thead', head), h('tbody', body));
}

/** It stands outside the name, so no name can imitate it. */
export const hostMark = () => [' ', h('span.tag.gold.host', 'host')];

/**
 * For a player who is a program. It too stands outside the name.
 * @param {{bot: boolean} | undefined} player
 */
export const botMark = (player) => player?.bot && [' ', h('span.tag.bot', 'bot')];

/**
 * A place in a table of results.
 * @param {number} rank
 */
export function placeView(rank, isTied = false) {
  const tie = isTied && [h('span', { 'aria-hidden': 'true' }, '='), spoken('Tied ')];
  return h('span.place', { class: { first: rank === 1 } }, tie, rank);
}
