// Takes a labyrinth or a board from this computer to the server, which alone judges it.

const MAX_BYTES = 1 << 20;
/** Long enough for the server to refuse, and not so long that it hangs up. */
const MAX_LINE = 2000;

/**
 * The text of a file in any encoding that `questline check` takes, or null if it is no text.
 * @param {File} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  const text = decode(bytes).replace(/\0+$/, '');
  return text.includes('\0') || /^(%PDF|\{\\rtf)/.test(text) ? null : text;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const [first, second] = bytes;
  if (first === 0 || (first === 0xfe && second === 0xff)) return as('utf-16be', bytes);
  if (second === 0 || (first === 0xff && second === 0xfe)) return as('utf-16le', bytes);
  const text = as('utf-8', bytes);
  return text.includes('\ufffd') ? as('windows-1252', bytes) : text;
}

/**
 * @param {string} encoding
 * @param {Uint8Array} bytes
 */
const as = (encoding, bytes) => new TextDecoder(encoding).decode(bytes);

/**
 * Answers `submit` with a text, and gives the reply to its last line.
 * @param {Send} send
 * @param {string} name
 * @param {string} text
 */
export async function submitText(send, name, text) {
  const opening = await send(`submit ${name}`);
  const asked = opening.info('file');
  if (!asked) return opening;
  // One character more than the server takes is enough for it to say so.
  const lines = asked.refusal ? [] : text.slice(0, asked.most_bytes + 1).split(/\r\n?|\n/);
  await Promise.all(lines.map((line) => send(harmless(line))));
  return send('.');
}

/**
 * A lone dot would end the file, and what follows it would run as commands.
 * @param {string} line
 */
const harmless = (line) =>
  line.slice(0, MAX_LINE).replace(/^[\s\u0085]*\.[\s\u0085]*$/, '..');
