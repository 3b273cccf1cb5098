// Slips to print and cut. Their passwords are kept in this page's memory alone.

import { attempt, oneAtATime } from '../app/actions.js';
import { go } from '../app/navigation.js';
import { addressOf, classLink, publicLink, root } from '../app/routes.js';
import { state, update } from '../app/state.js';
import { confirmFirst } from '../dialogs/dialog.js';
import { notice } from '../screens/notices.js';
import { button } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';

/** @type {{className: string, slips: Wire.PasswordSlip[]}} */
let made = { className: '', slips: [] };

/** @param {Topics['slips']} given */
export function showSlips({ class: name, slips }) {
  made = { className: name ?? '', slips };
  go({ to: slips.length > 0 ? 'slips' : 'class', name: made.className });
}

/**
 * @param {string} line
 * @param {string} className
 */
export function makeSlips(line, className) {
  return oneAtATime(async (send) => {
    update({ dialog: null, progress: null });
    const given = (await attempt(send, line)).info('slips');
    update({ progress: null });
    if (given) showSlips({ ...given, class: className });
  });
}

/**
 * @param {string} className
 * @param {number} waiting
 */
export function askForNewSlips(className, waiting) {
  const consequence = `${count(waiting, 'slip')} ${waiting === 1 ? 'is' : 'are'} unused. New ones take their place, and the old ones stop working.`;
  confirmFirst('Make new slips?', consequence, 'Make new slips', () =>
    makeSlips(`newslips ${className}`, className),
  );
}

export function progressView() {
  const { progress, moving } = state;
  if (!progress || !moving) return null;
  const { done, total } = progress;
  return h(
    'label.field',
    h('span', `Made ${done} of ${total} passwords`),
    h('progress', { value: done, max: total }),
  );
}

/**
 * @param {string} name
 * @returns {Layout}
 */
export function slipsLayout(name) {
  const toClass = h('a.button', { href: classLink(name) }, 'Go to the class');
  if (made.className !== name || made.slips.length === 0) {
    const text =
      'The server keeps no password that it could show again. The class’s screen makes new slips for those who have not signed in.';
    return notice('These slips are gone', null, text, toClass);
  }
  const link = publicLink(addressOf({ to: 'signin', name: '' }));
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);
  return {
    title: 'Slips',
    main: h(
      'div.sheet',
      h(
        'div.buttons.apart.not-printed',
        h(
          'h1',
          { tabindex: -1 },
          count(made.slips.length, 'slip'),
          ' ',
          h('small', 'Print them now. They are not shown again after a reload.'),
        ),
        h(
          'div.buttons',
          button('Print', () => print(), { primary: true }),
          toClass,
        ),
      ),
      isLocal &&
        h(
          'p.problem.not-printed',
          'This link works on this computer alone. For a class, start the server with --listen 0.0.0.0:4000.',
        ),
      h(
        'ul.slips',
        made.slips.map((slip) => slipView(slip, link)),
      ),
    ),
  };
}

/**
 * @param {Wire.PasswordSlip} slip
 * @param {string} link
 */
function slipView({ full_name: fullName, id, name, password }, link) {
  /** @type {(label: string, value: string) => Tag} */
  const fact = (label, value) => h('div', h('dt', label), h('dd', h('code', value)));
  return h(
    'li',
    { key: name },
    h('h2', h('bdi', fullName), ' ', h('small', id)),
    h('p', 'Open ', h('code', link)),
    h('dl', fact('Name', name), fact('Password', password)),
    h('img', {
      src: `${root}qr.svg?${link}%23${encodeURIComponent(name)}`,
      alt: 'A QR code for the link',
    }),
  );
}
