// The game in view: its latest scene, and all else that the page has heard of it.

import { state } from './state.js';

/** The most events that the list of moves goes back. */
const STORY_KEPT = 5000;

/**
 * @template {Scene} [S=Scene]
 * @template [Local=unknown] What the game's own module keeps beside the server's scene.
 */
export class GameTable {
  /**
   * This player's name in the scene, if the game is theirs.
   * @type {string | null}
   */
  seat = null;
  /**
   * The events that led to this scene from the one before.
   * @type {GameEvent[]}
   */
  latest = [];
  /** @type {Topics['hint'] | null} */
  hint = null;
  /**
   * How it went for its player, once it is over.
   * @type {Info<'ending'> | null}
   */
  ending = null;
  /**
   * Where the server's replay of it stands.
   * @type {Topics['replay'] | null}
   */
  position = null;
  /** @type {Topics['chance'] | null} */
  chance = null;
  /**
   * The latest count, in a quest that its watchers steer.
   * @type {Topics['votes'] & {heardAt: number} | null}
   */
  votes = null;
  /** Why the latest move of such a quest was made. */
  reason = '';
  /** This tab has opened the quest, and so is the one to say when everyone has come. */
  isOpenedHere = false;
  isReplayRunning = false;
  watchers = 0;

  /** @type {Map<number, GameEvent>} */
  #events = new Map();
  /** @type {GameEvent[] | null} */
  #story = null;
  /** How many events the server puts on a page of `moves`, once it has sent a full one. */
  #pageSize = Infinity;
  /** @type {Set<string>} */
  #asked = new Set();
  #game;

  /**
   * @param {S} scene
   * @param {Game} game
   */
  constructor(scene, game) {
    this.scene = scene;
    /** @type {Local} */
    this.local = game.begin();
    this.#game = game;
  }

  /** @returns {Role} */
  get role() {
    if (state.route.to === 'watch' && state.route.step !== undefined) return 'replay';
    return this.seat === null ? 'watcher' : 'player';
  }

  get isMyTurn() {
    return this.role === 'player' && this.scene.turn.includes(state.me.name);
  }

  /** The vote on the next move, if the watchers have one. */
  get openVote() {
    const { scene, votes } = this;
    const isWatched = state.place.at === 'watch' && state.place.id === scene.game;
    return isWatched && scene.phase !== 'over' && votes?.seq === scene.seq ? votes : null;
  }

  /** The events that led to the scene, back to the start or to the first that is not known. */
  get story() {
    if (this.#story) return this.#story;
    const story = [];
    for (let seq = this.scene.seq; story.length < STORY_KEPT; seq -= 1) {
      const event = this.#events.get(seq);
      if (!event) break;
      story.push(event);
    }
    this.#story = story.reverse();
    return story;
  }

  /**
   * @param {S} scene
   * @param {GameEvent[]} events Those that came with it.
   */
  show(scene, events) {
    this.scene = scene;
    this.#asked.clear();
    this.#keep(events);
  }

  /** @param {Topics['moves']} page */
  takeMoves({ events, more }) {
    if (more) this.#pageSize = events.length;
    this.#keep(/** @type {GameEvent[]} */ (events));
  }

  /** @param {GameEvent[]} events */
  #keep(events) {
    events.forEach((event) => this.#events.set(event.seq, event));
    this.#story = null;
    if (this.#events.size > 2 * STORY_KEPT) {
      this.#events = new Map(this.story.map((event) => [event.seq, event]));
    }
  }

  /**
   * A line that the table needs sent: to fetch what it lacks, or to set an onlooker's part in a vote.
   * Each is given once for a scene, so that a refusal cannot set off a loop.
   */
  missingLine({ forFirstDrawing = false } = {}) {
    const { game, race, seq } = this.scene;
    const lines = [];
    if (race && !state.races.has(race)) lines.push(`standings ${race}`);
    if (state.place.id === game) {
      // A big screen has no one at it, and a second tab would be a second vote.
      if (state.connectAs === 'onlooker' && this.openVote?.abstains === false) {
        lines.push('abstain');
      }
      // The first vote waits while a room scans the big screen's code.
      const isRoomJoining = state.route.to === 'screen' && !this.scene.house && seq === 0;
      if (isRoomJoining && this.openVote?.held === false) lines.push('hold');
      lines.push(this.#game.missing(this));
      const known = this.story.length;
      const page = Math.floor(known / this.#pageSize) + 1;
      const isWanted = page === 1 || !forFirstDrawing;
      if (isWanted && known < Math.min(seq, STORY_KEPT)) lines.push(`moves page ${page}`);
    }
    return lines.find((line) => line && !this.#asked.has(line)) ?? null;
  }

  takeMissingLine() {
    const line = this.missingLine();
    if (line) this.#asked.add(line);
    return line;
  }
}
