// The real server, in a scratch folder, and players who reach it over TCP.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

export const PASSWORD = 'correct horse';

/** The moves that win `spark`. */
export const SPARK = ['3 0 0', '4 2 2', '5 2 1'];

const CONFIG = 'questline.toml';
export const BINARY = resolve(process.env.QUESTLINE ?? '../target/debug/questline');

/** Whoever runs the tests may have variables that name their real server's data or domain. */
const ENVIRONMENT = { RUST_LOG: 'error' };

// The lobby makes each new server rate all that it offers, which takes a debug build seconds. So
// the built-in courses that few tests play are replaced with trivial ones.
const STAND_INS = Object.fromEntries([
  ...['abyss', 'barrow', 'chasm', 'rapids', 'warren'].map((name) => [
    `labyrinths/${name}.txt`,
    '1,0,100,0,0',
  ]),
  ...['owl', 'storm'].map((name) => [`boards/${name}.txt`, '1\n1\n9\n9']),
]);

/** The house's quest begins as a lobby opens, and would take an id that a test counts on. */
const withHouseChosen = (config) =>
  /^house =/m.test(config) ? config : `house = false\n${config}`;

/**
 * Starts a server that lasts as long as the test. `files` are written to its folder first, and null
 * in place of one keeps the built-in course of that name. `questline.toml` is its config.
 */
export async function startServer(test, files = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'questline-page-'));
  for (const [path, text] of Object.entries({ [CONFIG]: '', ...STAND_INS, ...files })) {
    if (text === null) continue;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), path === CONFIG ? withHouseChosen(text) : text);
  }
  const server = new Server(folder);
  test.after(async () => {
    await server.stop();
    await rm(folder, { recursive: true });
  });
  await server.start();
  return server;
}

class Server {
  #folder;
  #process;

  constructor(folder) {
    this.#folder = folder;
  }

  /** A second start keeps the page's address, as a host's would. */
  async start() {
    const web = this.url ? ['--web', new URL(this.url).host] : [];
    this.#process = spawn(BINARY, ['--listen', '127.0.0.1:0', '--config', CONFIG, ...web], {
      cwd: this.#folder,
      env: ENVIRONMENT,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await once(this.#process, 'spawn');
    const nextLine = lineReader(this.#process.stdout);
    this.port = Number(/^listening on .*:(\d+)$/.exec(await nextLine())[1]);
    this.url = /^web on (\S+)$/.exec(await nextLine())[1];
  }

  async stop(signal = 'SIGTERM') {
    if (this.#process.kill(signal)) await once(this.#process, 'exit');
  }

  /** For the next start. */
  configure(text) {
    return writeFile(join(this.#folder, CONFIG), withHouseChosen(text));
  }

  admin(...words) {
    return promisify(execFile)(BINARY, ['admin', ...words], {
      cwd: this.#folder,
      env: ENVIRONMENT,
    });
  }

  /** The link that makes the first host. */
  async claimLink() {
    return /http\S+/.exec((await this.admin('claim')).stdout)[0];
  }

  /** Someone at a terminal, in JSON mode. */
  async terminal(name) {
    const terminal = new Terminal();
    await terminal.connect(this.port);
    if (name) await terminal.send(`name ${name}`);
    return terminal;
  }
}

class Terminal {
  #socket;
  #nextLine;

  async connect(port) {
    this.#socket = connect(port, '127.0.0.1');
    // The server's end resets the connection, and a read then fails with a better message.
    this.#socket.on('error', () => {});
    this.#nextLine = lineReader(this.#socket);
    await this.send('json');
  }

  /** Connects again as the same guest, and goes back to their latest game or race. */
  async comeBack(server) {
    await this.connect(server.port);
    await this.send(`resume ${this.code}`);
  }

  async quit() {
    this.#socket.write('quit\n');
    await once(this.#socket, 'close');
  }

  /** Sends each line in turn, and gives the latest scene. A refusal fails the test. */
  async send(...lines) {
    for (const line of lines) {
      this.#socket.write(`${line}\n`);
      const last = await this.until(({ type }) => type === 'prompt' || type === 'error');
      if (last.type === 'error') throw new Error(`'${line}' was refused: ${last.text}`);
    }
    return this.scene;
  }

  /** Reads on to the first message that suits. */
  async until(suits) {
    for (;;) {
      const line = await this.#nextLine();
      if (!line.startsWith('{')) continue;
      const message = JSON.parse(line);
      if (message.type === 'scene') this.scene = message;
      if (message.topic === 'name') this.name = message.name;
      if (message.topic === 'race') this.race = message;
      if (message.topic === 'resume') this.code = message.code;
      if (message.topic === 'hint') this.hint = message;
      if (suits(message)) return message;
    }
  }

  /** Reads on to the first scene of another game. */
  sitDown() {
    const earlier = this.scene?.game;
    return this.until(({ type, game }) => type === 'scene' && game !== earlier);
  }

  /** Gives the standing order to the end of a game of Rivals. */
  async playOut() {
    let answered = null;
    while (this.scene.phase !== 'over') {
      const { seq, turn } = this.scene;
      if (seq !== answered && turn.includes(this.name)) {
        answered = seq;
        this.#socket.write('\n');
      }
      await this.until(({ type }) => type === 'scene');
    }
    // Whatever is still on its way comes before this answer.
    this.#socket.write('name\n');
    await this.until(({ topic }) => topic === 'name');
    await this.until(({ type }) => type === 'prompt');
  }

  /** Makes the move that the server advises. */
  async followHint() {
    await this.send('hint');
    return this.send(this.hint.move);
  }
}

function lineReader(input) {
  const lines = createInterface({ input })[Symbol.asyncIterator]();
  return async () => {
    const { value, done } = await lines.next();
    if (done) throw new Error('The server said no more.');
    return value;
  };
}

/** A crowd of racers at terminals, with names of every length. */
export async function crowd(server, size, race) {
  const names = [
    'Al',
    'Priya',
    'Maximiliane',
    'Christopher_Fernande',
    'Zoë',
    'Wolfgang-Amadeus',
    'Иван',
    'Mohammed',
  ];
  const nameOf = (n) => `${names[n % names.length].slice(0, 18)}${n + 10}`;
  const racers = await Promise.all(
    Array.from({ length: size }, (_, n) => server.terminal(nameOf(n))),
  );
  for (const racer of racers) await racer.send(`join ${race}`);
  return racers;
}
