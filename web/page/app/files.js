// Takes a labyrinth or a board from this computer to the server, which alone judges it.

import { maxFileBytes, maxSubmissionBytes } from '../rules.js';
import { explain } from './refusals.js';
import { root } from './routes.js';

/** Long enough for the server to refuse, and not so long that it hangs up. */
const MAX_LINE = 2000;

/** @param {string} what */
const tooLarge = (what) =>
  `${what} is over ${maxSubmissionBytes >> 10} KiB, the most for a submission.`;

/**
 * The text of a file, which the server decodes as `questline check` does, or else the problem.
 * @param {File} file
 * @returns {Promise<{text?: string, problem?: string}>}
 */
export async function textOf(file) {
  if (file.size > maxFileBytes) return { problem: tooLarge(file.name) };
  try {
    const body = await file.arrayBuffer();
    // Under the page's own policy of no referrer, some browsers would hide the origin too.
    const response = await fetch(new URL('decode', root), {
      method: 'POST',
      body,
      referrerPolicy: 'same-origin',
    });
    if (response.ok) return { text: await response.text() };
    if (response.status === 415) {
      return { problem: `${file.name} is not plain text. Save it as .txt or .csv.` };
    }
    return { problem: `The server did not take ${file.name}. ${await response.text()}` };
  } catch {
    return {
      problem: `${file.name} could not be sent to the server. Pick it again, or paste its text.`,
    };
  }
}

/**
 * Answers `submit` with a text, and gives the server's report, or else the problem.
 * @param {Send} send
 * @param {string} name
 * @param {string} text
 */
export async function submitText(send, name, text) {
  // A text is never cut to fit, since its first part could pass for a whole file.
  if (new Blob([text]).size > maxSubmissionBytes) return { problem: tooLarge('That') };
  let reply = await send(`submit ${name}`);
  const asked = reply.info('file');
  if (asked?.most_bytes !== undefined) {
    const lines = asked.refusal ? [] : text.split(/\r\n?|\n/);
    await Promise.all(lines.map((line) => send(harmless(line))));
    reply = await send('.');
  }
  return {
    problem: reply.error ? explain(reply.error) : reply.info('file')?.text,
    report: reply.info('submission'),
  };
}

/**
 * A lone dot would end the file, and what follows it would run as commands.
 * @param {string} line
 */
const harmless = (line) => line.slice(0, MAX_LINE).replace(/^[\s\u0085]*\.[\s\u0085]*$/, '..');
