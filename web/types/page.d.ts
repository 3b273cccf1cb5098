// The shapes that the page's modules share.

/** A description of an element, made by `h`. */
interface Tag {
  selector: string;
  props: Props;
  children: (Tag | string)[];
}

type Content = Tag | string | number | false | null | undefined | Content[];

/** Anything not named here is an attribute, which `false`, `null` or `undefined` leaves off. */
interface Props {
  /** Tells an element from its siblings. A new key makes a new element. */
  key?: string | number;
  /** Classes beside those of the selector. */
  class?: Record<string, unknown>;
  /** CSS custom properties, without their dashes. */
  vars?: Record<string, string | number>;
  /** Unlike the attribute, it can have a transition. Unlike `vars`, it restyles no children. */
  cssTransform?: string;
  /** Runs once the element is in the document. */
  mounted?: (element: HTMLElement) => void;
  onclick?: (event: MouseEvent) => void;
  oninput?: (event: Event & { target: HTMLInputElement }) => void;
  onchange?: (event: Event & { target: HTMLInputElement }) => void;
  onsubmit?: (event: SubmitEvent & { target: HTMLFormElement }) => void;
  onpointerdown?: (event: PointerEvent) => void;
  onpointerenter?: (event: PointerEvent) => void;
  onpointerleave?: (event: PointerEvent) => void;
  [attribute: string]: unknown;
}

/** Sends a line, and resolves with its whole reply. */
type Send = (line: string) => Promise<import('../page/net/reply.js').Reply>;

type Route =
  | { to: 'lobby' }
  /** A slip's QR code has its pupil's name. */
  | { to: 'signin'; name: string }
  | ClassRoute
  | { to: 'follow'; of?: 'rivals' | 'house' }
  /** With a `step`, a finished game is shown as a replay, and without one as its result. */
  | { to: 'watch'; id: number; step?: number }
  /** `screen` is a big screen, which is no one's. */
  | { to: 'join' | 'screen'; id: number }
  | { to: 'scores' | 'history'; name: string; page: number };

/** A host's screens for the class called `name`, which may be empty. */
interface ClassRoute {
  to: 'class' | 'enrol' | 'slips';
  name: string;
}

/** What the browser keeps with an entry of its history, through a reload too. */
interface HistoryEntry {
  /** It was this browser's person who came here, so they need not be asked. */
  isOwn?: boolean;
  /** For the next load only. */
  leavesPlayToOtherTab?: boolean;
  /** To show after the next load. */
  note?: string;
}

/** How a game is shown. It is the same while the game is live, and at its result. */
type Role = 'player' | 'watcher' | 'replay';

type Table<S extends Scene = Scene, Local = unknown> = import('../page/app/table.js').GameTable<
  S,
  Local
>;

/** Something that a watcher should not miss. */
interface Moment {
  tone: 'good' | 'bad' | 'gold';
  art: Content;
  headline: string;
  detail: string;
}

/** All that the page needs to know of one kind of game. */
interface Game<S extends Scene = any, Local = any> {
  title: string;
  pitch: string;
  /** What its score counts. */
  unit: string;
  /** What giving up does, if it does not simply end the game. */
  resigning?(scene: S): string;

  keys: [keys: string, does: string][];
  art(): Content;
  rules: string[];

  begin(): Local;
  /** Takes in each scene and info that comes while the table is in view. */
  learn(table: Table<S, Local>, message: Scene | Info): void;
  /** A line that would fetch what the table lacks, if it lacks anything. */
  missing(table: Table<S, Local>): string | null;
  moment(table: Table<S, Local>): Moment | null;
  /** Whether an event gets a line in the story. Without this, all do. */
  tells?(event: GameEvent): boolean;
  stage(table: Table<S, Local>): Content;
  /** What goes under the stage. */
  footer?(table: Table<S, Local>): Content;
  facts(table: Table<S, Local>): Content;
  /** Returns whether the key was the game's. */
  press(table: Table<S, Local>, key: string, event: KeyboardEvent): boolean;
}

interface CourseGame<S extends Scene = any, Local = any> extends Game<S, Local> {
  /** What it is played on. */
  ground: string;
  /** Whether several players can share one game. */
  shared: boolean;
  describe(course: CourseFacts): string;
}

/** What an address has come to, if that is no game and no race. */
type Answer =
  | { is: 'lobby' }
  | { is: 'join'; id: number; asks: 'folk' | 'name' | 'owner' }
  | { is: 'signin'; why: string }
  | { is: ClassRoute['to']; layout: () => Layout }
  | { is: 'absent'; code: string; cause: string }
  | { is: 'scores'; name: string; page: number; lists: Topics['scores'][] }
  | { is: 'history'; name: string; page: number; list: Topics['history'] };

type AppScreen =
  | Answer
  | { is: 'loading' | 'who' | 'elsewhere' | 'waiting' }
  | { is: 'table'; table: Table }
  | { is: 'race'; race: Race };

/** A screen as drawn. Its `title` also names the tab. */
interface Layout {
  title: string;
  main: Content;
  side?: Content;
}

interface Listing<Row> {
  rows: Row[];
  pages: number;
  more: boolean;
}

interface Lobby {
  courses: Record<CourseKind, Listing<Course>>;
  games: Listing<GameRow>;
  who: Topics['who'] | null;
  daily: Topics['daily'] | null;
  house: Topics['glance'] | null;
  recent: Wire.RecentRow[];
  /** Whether this server takes submissions. */
  takesFiles: boolean;
  unfinished: Wire.UnfinishedRow[];
}

/** A line of talk, or a typed command and its answer. */
type TalkEntry = Chat | Info<'invitation'> | { type: 'command' | 'answer' | 'note'; text: string };

type Keyed<T> = T & { key: number };
type Unkeyed<T> = T extends unknown ? Omit<T, 'key'> : never;

interface State {
  /** A link to join has been opened, and the browser's person has yet to say that it was them. */
  isAskingWho: boolean;
  /** The person that this page knew is gone, and it is about to load afresh. */
  isSigningOut: boolean;
  /** A guest has opened the link that makes the first host, and has yet to get an account. */
  isClaiming: boolean;
  /** Why that link did not work, until this has been read. */
  claimRefusal: string | null;
  /** An onlooker is a nameless guest who only watches. Null is a tab that makes no connection. */
  connectAs: 'person' | 'onlooker' | null;
  link: 'connecting' | 'online' | 'dropped' | 'halted';
  /** Why the link is dropped, if that is known. */
  trouble: string | null;
  /** Why the link is halted. */
  goodbye: { reason: Wire.GoodbyeReason; text: string } | null;
  /** The page's address for others, where this browser's own would be of no use to them. */
  publicRoot: string | null;
  server: { name: string; motd: string; guests: boolean; house: boolean };
  me: { name: string; handle: string; account: boolean };

  route: Route;
  /** Where the server says that this connection is. */
  place: Wire.Place;
  /** As of the last reply. News does not change it. */
  prompt: Wire.Prompt;
  /** How many visits to an address are under way. */
  visits: number;
  answer: Answer | null;
  /** The last game that the server has shown. */
  table: Table | null;
  races: Map<number, Race>;
  /** The latest moves of an open race. */
  raceMoves: GameEvent[];
  /** That of one round, and how far its plays have been shown. There is no answer if it was refused. */
  podium: { key: string; answer: Podium | undefined; step: number; isChosen: boolean } | null;
  /** Those who wait for this player to admit them. */
  latecomers: Topics['latecomer'][];
  /** Null for a guest. */
  homework: Topics['homework'] | null;
  /** Of the passwords that are being made. */
  progress: Topics['progress'] | null;
  /** Whether a move is on its way, during which no other is taken. */
  moving: boolean;
  lobby: Lobby;
  /** A watcher who `cheers` speaks to the players too. */
  talk: { entries: Keyed<TalkEntry>[]; draft: string; unread: number; cheers: boolean };

  toast: Keyed<{ text: string; offersSignIn?: boolean }> | null;
  /** Talk that has just come, for when the talk itself is out of sight. */
  heard: Keyed<Chat> | null;
  /** Someone is waiting for an answer. */
  call: Keyed<Info<'invitation' | 'latecomer'>> | null;
  moment: Keyed<Moment> | null;
  /** What is open over the screen, where there is no room for it beside. */
  sheet: 'talk' | 'details' | null;
  dialog: { title: string; body: () => Content } | null;
}
