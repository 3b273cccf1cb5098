// A refusal in the page's words: the server's cause, and advice that suits a browser.

import { flash, mayOnlyWatch } from './state.js';

/** @type {Partial<Record<Wire.Code, string>>} */
const ADVICE = {
  bad_login: 'Check the name and the password. A host can give you a new password.',
  bad_resume: 'Check the code, and try again.',
  name_taken: 'Pick another, or sign in if it is your account.',
  too_many_games: 'Finish one or give one up first. The lobby lists them.',
  too_many_moves: 'You can still give it up.',
  too_fast: 'Wait a moment, and try again.',
  busy: 'Try again in a moment.',
};

/**
 * One that the page makes, to be shown like the server's.
 * @param {Wire.Code} code
 * @param {string} cause
 * @returns {Refusal}
 */
export const ownRefusal = (code, cause) => ({ type: 'error', code, text: cause, cause });

/** @param {Refusal} refusal */
export const explain = ({ code, cause }) => (ADVICE[code] ? `${cause} ${ADVICE[code]}` : cause);

/** @param {Refusal} refusal */
export function refuse(refusal) {
  flash('toast', {
    text: explain(refusal),
    offersSignIn: refusal.code === 'account' ? mayOnlyWatch() : refusal.code === 'not_in_class',
  });
}
