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
  /** Runs once the element is in the document. */
  mounted?: (element: HTMLElement) => void;
  onclick?: (event: MouseEvent) => void;
  oninput?: (event: Event & { target: HTMLInputElement }) => void;
  onchange?: (event: Event & { target: HTMLInputElement }) => void;
  onsubmit?: (event: SubmitEvent & { target: HTMLFormElement }) => void;
  onkeydown?: (event: KeyboardEvent) => void;
  onpointerenter?: (event: PointerEvent) => void;
  onpointerleave?: (event: PointerEvent) => void;
  [attribute: string]: unknown;
}

/** Sends a line, and resolves with its whole reply. */
type Send = (line: string) => Promise<import('../page/net/reply.js').Reply>;

type Route =
  | { to: 'lobby' }
  | { to: 'follow'; rivals?: boolean }
  | { to: 'watch' | 'join'; id: number }
  | { to: 'scores' | 'history'; name: string; page: number };

type Role = 'player' | 'watcher' | 'replay';

/** The game in view. `Local` is what its own module keeps beside the server's scene. */
interface Table<S extends Scene = Scene, Local = unknown> {
  scene: S;
  local: Local;
  role: Role;
  /** The events that led to this scene from the one before. */
  latest: GameEvent[];
  story: GameEvent[];
  hint: Topics['hint'] | null;
  /** How it went for its player, once it is over. */
  ending?: Info<'ending'>;
  watchers: number;
  replay: (Topics['replay'] & { wanted: number | null; running: boolean }) | null;
  /** What has been asked for already, since this scene came. */
  asked: Set<string>;
}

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
  resigning?: string;

  keys: [keys: string, does: string][];
  art(): Content;
  rules(): Content;

  begin(): Local;
  /** Takes in each scene and info that comes while the table is in view. */
  learn(table: Table<S, Local>, message: Scene | Info): void;
  /** A line that would fetch what the table lacks, if it lacks anything. */
  missing(table: Table<S, Local>): string | null;
  moment(table: Table<S, Local>): Moment | null;
  /** Whether an event gets a line in the story. Without this, all do. */
  tells?(event: GameEvent): boolean;
  stage(table: Table<S, Local>): Content;
  facts(table: Table<S, Local>): Content;
  /** A player's buttons that have no place on the stage. */
  tools(table: Table<S, Local>): Content;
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

type AppScreen =
  | { is: 'loading' | 'lobby' | 'waiting' }
  | { is: 'table'; table: Table }
  | { is: 'race'; id: number; moves?: GameEvent[] }
  | { is: 'join'; id: number; asks: 'who' | 'folk' }
  | { is: 'absent'; id: number; code: string; text: string }
  | { is: 'scores'; name: string; page: number; lists: Topics['scores'][] }
  | { is: 'history'; name: string; page: number; list: Topics['history'] };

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
  /** Whether this server takes submissions. */
  takesFiles: boolean;
  unfinished: PastGame[];
}

/** A line of talk, or a typed command and its answer. */
type TalkEntry =
  | Chat
  | Info<'invitation' | 'latecomer'>
  | { type: 'command' | 'answer' | 'note'; text: string };

interface State {
  link: 'connecting' | 'online' | 'dropped' | 'halted';
  /** Why the link is halted. */
  goodbye: { reason: string; text: string } | null;
  /** The page's address for others, where this browser's own would be of no use to them. */
  publicRoot: string | null;
  server: { name: string; motd: string; guests: boolean };
  me: { name: string; account: boolean };
  /** The player whom another tab of this browser is being. */
  elsewhere: string | null;
  prompt: string;
  /** Whether a move is on its way, during which no other is taken. */
  moving: boolean;
  /** The address, while watching goes on from one game to the next. */
  following: Route | null;
  screen: AppScreen;
  lobby: Lobby;
  races: Map<number, Race>;
  talk: (TalkEntry & { key: number })[];
  toast: { key: number; text: string } | null;
  moment: (Moment & { key: number }) | null;
  dialog: { title: string; body: () => Content } | null;
}
