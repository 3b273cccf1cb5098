// The page's short names for what the server sends. All of them derive from protocol.d.ts.

type Kind = Wire.Kind;
type CourseKind = Exclude<Kind, 'rivals'>;
type Direction = Wire.Direction;
type Exits = Wire.Exits;
type Folk = Wire.Folk;
type CreatureKind = Wire.CreatureKind;
type Grid = number[][];
type Seat = Wire.Seat;
type Member = Wire.Member;
type Creature = Wire.Creature;
type Summary = Wire.QuestSummary;
type Bomb = Wire.Bomb;
type Slip = Wire.Slip;
type Way = Wire.Way;
type Order = Wire.Order;
type Prospect = Wire.WayChoice;
type PartyLevel = Wire.PartyLevel;
type Party = Wire.Party;
type RivalsSummary = Wire.RivalsSummary;
type GameRow = Wire.GameRow;
type PastGame = Wire.HistoryRow;
type Score = Wire.Score;
type Racer = Wire.Standing;
type Total = Wire.Total;
type Podium = Wire.Podium;
type RaceRow = Wire.RaceRow;
type Invitation = Wire.Invitation;
type Fault = Wire.Fault;
type StoredFile = Wire.StoredFile & { kind: CourseKind };
type Plan = Wire.Plan | Wire.WinningPlay;

/** The members of a union, each with the others' fields as absent, so that any field can be read. */
type Loose<T, All = T> = T extends unknown
  ? T & { [Key in Exclude<KeyOf<All>, keyof T>]?: undefined }
  : never;
type KeyOf<T> = T extends unknown ? keyof T : never;

type Course = Loose<Wire.CourseRow>;
/** Only a game that is played against a course has submissions. */
type OnCourse = { kind: CourseKind };
type Submission = Loose<Wire.SubmissionRow> & OnCourse;
/** As much as it takes to describe a labyrinth or a board. */
type CourseFacts = { name: string } & Loose<Wire.Difficulty>;
/** `heardAt` is the page's own: when this came. */
type Race = Omit<Wire.Race, 'puzzle'> & { puzzle: Loose<Wire.RacePuzzle> | null; heardAt?: number };

type Scene = QuestScene | ZeroScene | RivalsScene;
type SceneOf<K extends Kind> = Extract<Wire.Message, { type: 'scene'; kind: K }>;
type QuestScene = SceneOf<'quest'>;
type ZeroScene = SceneOf<'zero'>;
/** While the table gathers, `parties` and the rest of the position are absent. */
type RivalsScene = Omit<SceneOf<'rivals'>, 'parties'> &
  Omit<Wire.RivalsPosition, 'parties'> & { parties?: Party[] };

type GameEvent = Extract<Wire.Message, { type: 'event' }>;
type RivalsEvent = Extract<GameEvent, Wire.RivalsEvent>;
type CourseEvent = Extract<GameEvent, Wire.QuestEvent | Wire.ZeroEvent>;

/** The facts of each topic. */
type Topics = Omit<WireTopics, keyof NarrowedTopics> & NarrowedTopics;
type WireTopics = {
  [Name in Wire.Info['topic']]: Facts<Loose<Extract<Wire.Info, { topic: Name }>>>;
};
interface NarrowedTopics {
  race: Race;
  submission: (StoredFile & { stored: true }) | { stored: false; faults: Fault[] };
  submissions: Omit<WireTopics['submissions'], 'submissions'> & { submissions: Submission[] };
}
type Facts<T> = T extends unknown ? Omit<T, 'topic' | 'text'> : never;
type Info<T extends keyof Topics = keyof Topics> = {
  [Topic in T]: { type: 'info'; topic: Topic; text: string } & Topics[Topic];
}[T];

type Refusal = Extract<Wire.Message, { type: 'error' }>;
type Chat = Extract<Wire.Message, { type: 'chat' }>;
type Message = { news?: boolean } & (
  Info | Scene | GameEvent | Refusal | Chat | Extract<Wire.Message, { type: 'prompt' }>
);
