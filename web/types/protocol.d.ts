// The part of JSON mode that the page reads. docs/bots.md describes all of it.

/** The games that are played on a course from the server's lists, and can be raced. */
type CourseKind = 'quest' | 'zero';
type Kind = CourseKind | 'rivals';
type Direction = 'north' | 'east' | 'south' | 'west';
type Exits = Partial<Record<Direction, number>>;
type Folk = 'hobbit' | 'elf' | 'dwarf';
type CreatureKind = 'goblin' | 'orc' | 'troll';
type Grid = number[][];

interface SceneBase {
  type: 'scene';
  game: number;
  name: string;
  players: string[];
  turn: string[];
  seq: number;
  phase: 'wait' | 'party' | 'fight' | 'way' | 'zero' | 'again' | 'order' | 'over';
  options?: string[];
  ranked: boolean;
  daily?: true;
  race?: number;
  seats?: Seat[];
}

interface Seat {
  player: string;
  folk: Folk;
  present: boolean;
}

interface Member {
  id: string;
  kind: Folk;
  damage: number;
  weapon: boolean;
  alive: boolean;
  player?: string;
  odds?: number;
}

interface Creature {
  kind: CreatureKind;
  damage: number;
  alive: boolean;
}

interface Summary {
  outcome: 'delivered' | 'fallen' | 'stranded' | Unfinished;
  deliverer: string | null;
  caves: number;
  changes: number;
  fights: number;
  wins: number;
}

interface QuestScene extends SceneBase {
  kind: 'quest';
  cave: number | null;
  exits: Exits;
  back?: Direction;
  party: Member[];
  visited: { cave: number; creature: Creature | null }[];
  code: { member?: string; cave?: number } | null;
  safe: boolean;
  left_to_kill: CreatureKind[];
  loss_strands: boolean;
  moves: number;
  summary: Summary | null;
  description: string | null;
  caution: string | null;
  epilogue: string | null;
}

interface ZeroScene extends SceneBase {
  kind: 'zero';
  board: Grid;
  steps: number;
  target: number;
  outcome: 'won' | 'finished' | 'lost' | Unfinished | null;
}

type Scene = QuestScene | ZeroScene | RivalsScene;

type EventBase = { type: 'event'; game: number; seq: number; text: string };

type GameEvent = CourseEvent | RivalsEvent;

type CourseEvent = EventBase &
  (
    | { event: 'fought'; member: string; creature: CreatureKind; weapon: boolean; won: boolean }
    | { event: 'code_stolen' | 'creature_died'; creature: CreatureKind }
    | { event: 'code_won' | 'code_picked_up' | 'member_died'; member: string }
    | {
        event: 'played' | 'undone';
        item: number;
        changes: [row: number, col: number, old: number, now: number][];
      }
    | { event: 'set_out' | 'moved' | 'entered' | 'rested' | 'code_dropped' | 'turned_safe' }
    | { event: 'cleared' | 'lost' | 'restarted' | 'hinted' | 'ended' }
  );

interface Bomb {
  id: number;
  cost: number;
  cells: Grid;
}

interface GameRow {
  game: number;
  kind: Kind;
  name: string;
  players: string[];
  watchers: number;
  race: boolean;
  joinable: boolean;
}

/** A labyrinth has `caves` and `win_rate`, and a board the rest. */
interface Course {
  name: string;
  won: boolean;
  own_best: number | null;
  /** The account that handed it in, if it is a submission. */
  owner?: string | null;
  caves?: number;
  win_rate?: number | null;
  height?: number;
  width?: number;
  target?: number;
}

interface Submission extends Course {
  kind: CourseKind;
  date: string;
}

interface Fault {
  line: number;
  warning: boolean;
  cause: string;
  excerpt: string | null;
}

interface StoredFile {
  stored: true;
  name: string;
  kind: CourseKind;
  replaced: boolean;
  difficulty: Omit<Course, 'name'>;
  findings: string[];
}

/** The three ways in which a game ends before its player is done. */
type Unfinished = 'resigned' | 'out_of_time' | 'removed';

interface PastGame {
  game: number;
  kind: Kind;
  name: string;
  date: string;
  outcome: string | null;
  score: number | null;
  ranked: boolean;
  shared: boolean;
  place?: number | null;
  race: number | null;
  private: boolean;
}

interface Score {
  rank: number;
  player: string;
  account: boolean;
  score: number;
  game: number;
  date: string;
}

interface Racer {
  player: string;
  rank: number | null;
  outcome: string | null;
  score: number | null;
  game: number | null;
  account: boolean;
  seconds: number | null;
  progress: number;
  spent: number;
}

interface Total {
  player: string;
  points: number;
  rank: number;
}

interface Plan {
  score: number;
  proven?: boolean;
  moves: { move: string; cave?: number; changes?: [number, number, number, number][] }[];
}

interface Podium {
  places: (Pick<Racer, 'player' | 'score' | 'seconds'> & { rank: number; points: number | null })[];
  winner: (Plan & { player: string }) | null;
  best: Plan | null;
}

interface RaceRow {
  race: number;
  name: string;
  date: string;
  stage: Race['stage'];
  rounds: number;
  racers: number;
  winners: string[];
  rank: number | null;
}

interface Race {
  race: number;
  kind: CourseKind;
  name: string;
  owner: string;
  open: boolean;
  refereed: boolean;
  started: boolean;
  over: boolean;
  stage: 'gathering' | 'running' | 'between' | 'over';
  level: string | null;
  minutes: number | null;
  seconds: number | null;
  seconds_left: number | null;
  puzzle: { board?: Grid; target?: number; caves?: number } | null;
  standings: Racer[];
  removed: string[];
  round?: number;
  rounds?: number;
  totals?: Total[];
  /** The page's own note of when this came, by `performance.now()`. */
  heardAt?: number;
}

interface Invitation {
  from: string;
  occasion: 'opened' | 'invited' | 'rematch' | 'admitted';
  game: number;
  kind: Kind;
  name: string;
  race: boolean;
}

interface Slip {
  move: number;
  played: string;
  better: string;
  best_after: number | null;
  board: Grid;
}

/** The fields of each `info`, by its topic. */
interface Topics {
  account: { name?: string; account?: boolean; lost_name?: string };
  boards: { boards: Course[]; more: boolean };
  daily: { day: string; ranked: Record<CourseKind, boolean> };
  ending: { game: number; won: boolean; next: string };
  file: { refusal: Omit<Refusal, 'type'> | null; most_bytes: number };
  game: { game: number };
  games: { games: GameRow[]; more: boolean };
  goodbye: { reason: 'stopping' | 'replaced' | 'kicked' | 'banned' | 'deleted' | 'idle' | 'refused' };
  hint: { move: string; reason?: string; best?: number; reachable?: boolean | null };
  history: { player: string; games: PastGame[]; more: boolean };
  host: {};
  invitation: Invitation;
  invited: {};
  items: { items: Bomb[] };
  labyrinths: { labyrinths: Course[]; more: boolean };
  latecomer: { race: number; player: string };
  link: { page: string };
  lobby: {};
  map: { caves: { cave: number; exits: Exits }[] };
  name: { name: string };
  order: { round: number; order: Order };
  podium: Podium;
  race: Race;
  races: { races: RaceRow[]; more: boolean };
  removed: { player?: string };
  replay: { step: number; first: number; steps: number };
  results: { csv: string };
  resume: { code: string };
  review: { fewest: number; proven: boolean; slip: Slip | null };
  scores: {
    kind: Kind;
    name: string;
    spread: { score: number; players: number }[];
    scores: Score[];
    own: Score | null;
    unranked: number;
    more: boolean;
  };
  skipped: {};
  submission: { faults: Fault[] } & (StoredFile | { stored: false });
  submissions: { submissions: Submission[]; more: boolean; host: boolean };
  table: {};
  token: { token: string };
  watch: { game?: number | null };
  watchers: { watchers: number };
  welcome: { name: string; account: boolean; server: string; motd: string; guests: boolean };
  who: {
    people: { name: string; host?: true; doing: string; game: number | null }[];
    total: number;
  };
}

type Info<T extends keyof Topics = keyof Topics> = {
  [Topic in T]: { type: 'info'; topic: Topic; text: string } & Topics[Topic];
}[T];

interface Refusal {
  type: 'error';
  code: string;
  text: string;
}

interface Chat {
  type: 'chat';
  from: string;
  host?: true;
  channel: 'lobby' | 'table' | 'watchers' | 'cheer' | 'tell' | 'host';
  text: string;
  to?: string;
}

type Message = { news?: true } & (
  Info | Scene | GameEvent | Refusal | Chat | { type: 'prompt'; prompt: string }
);
