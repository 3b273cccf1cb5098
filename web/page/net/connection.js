// One WebSocket, for as long as it lasts. Each line is matched with its reply, and none is ever
// sent again: after a drop, the server's scene says whether a move was played.

import { Reply } from './reply.js';

/** How long the server may be silent while it owes a reply. A hard hint takes some seconds. */
const TIMEOUT_MS = 20_000;

/** What a reply is rejected with when the connection ends first. */
export class Dropped extends Error {}

export class Connection {
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Dropped) => void}[]} */
  #owed = [];
  /** @type {Message[]} */
  #answer = [];
  #closed = false;
  #watchdog = 0;
  #socket;
  #listener;

  /**
   * @param {URL} url
   * @param {{onMessages: (messages: Message[]) => void, onClose: () => void}} listener
   */
  constructor(url, listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#read(data);
    this.#socket.onclose = () => this.close();
    this.greeting = this.#expectReply();
  }

  /** @type {Send} */
  send = (line) => {
    if (this.#closed) return Promise.reject(new Dropped());
    this.#socket.send(line);
    return this.#expectReply();
  };

  /**
   * Gives the connection up unless it is heard from in time.
   * @param {number} ms
   */
  expectWithin(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.close(), ms);
  }

  /** Does not wait for the socket's own close, which can take minutes on a dead network. */
  close() {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#watchdog);
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#owed.splice(0).forEach(({ reject }) => reject(new Dropped()));
    this.#listener.onClose();
  }

  /** @returns {Promise<Reply>} */
  #expectReply() {
    if (this.#owed.length === 0) this.expectWithin(TIMEOUT_MS);
    return new Promise((resolve, reject) => this.#owed.push({ resolve, reject }));
  }

  /** @param {string} data */
  #read(data) {
    /** @type {Message[]} */
    const messages = data
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => JSON.parse(line));
    for (const message of messages) {
      if (message.type === 'prompt') this.#owed.shift()?.resolve(new Reply(this.#answer.splice(0)));
      else if (!message.news) this.#answer.push(message);
    }
    if (this.#owed.length > 0) this.expectWithin(TIMEOUT_MS);
    else clearTimeout(this.#watchdog);
    this.#listener.onMessages(messages);
  }
}
