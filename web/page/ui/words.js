// Small pieces of English.

export const LEVELS = /** @type {const} */ (['easy', 'normal', 'hard']);

const conjunction = new Intl.ListFormat('en-GB');

/**
 * `1 step`, `3 steps`.
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * `ada, bo and 3 more`. Each name is isolated, so that one written from right to left cannot
 * reorder its neighbours.
 * @param {string[]} names
 */
export function nameList(names, most = 4) {
  const shown = names.length > most ? names.slice(0, most - 1) : names;
  const rest = names.length > most ? [`${names.length - shown.length} more`] : [];
  return conjunction.format([...shown.map((name) => `\u2068${name}\u2069`), ...rest]);
}

/**
 * `Delivered in 9 moves`, `Resigned`.
 * @param {{outcome: string | null, score: number | null}} result
 * @param {string} unit
 */
export function resultOf({ outcome, score }, unit) {
  const word = capital(outcome?.replaceAll('_', ' ') ?? 'unfinished');
  if (score === null) return word;
  const succeeded = ['delivered', 'won', 'finished'].includes(outcome ?? '');
  return `${word}${succeeded ? ' in' : ', best'} ${count(score, unit)}`;
}
