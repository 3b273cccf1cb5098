// Generated from crates/protocol. CONTRIBUTING.md says how to update it.

declare namespace Wire {

type Assignment = { id: number, name: string, class: string, task: TaskKind, 
/**
 * The game whose labyrinth or board is to be solved or made.
 */
kind: Kind | null, race: number | null, 
/**
 * The task in words.
 */
about: string, 
/**
 * In the class's time zone, with its offset, as RFC 3339 has it.
 */
due: string | null, 
/**
 * Whether that time has passed.
 */
past_due: boolean, 
/**
 * Its race is over or called off, so it can no longer be done.
 */
closed: boolean, };

type BanRow = { player: string, account: boolean, address: string | null, };

type Bomb = { id: number, name: string, cost: number, cells: Array<Array<number>>, 
/**
 * What is done to a cell with the number over it. A division rounds down.
 */
operation: BombOperation, 
/**
 * The number in `cells` that stands for a cell which is left alone.
 */
blank: number, };

type BombOperation = "subtract" | "divide";

/**
 * A bomb that was placed or taken back, with the count of steps after it.
 */
type BombPlay = { item: number, row: number, col: number, steps: number, changes: Array<CellChange>, };

/**
 * One cell's row, column, old value and new value.
 */
type CellChange = [number, number, number, number];

/**
 * The chance that the code is delivered, as of event `seq`. A quest's watchers get it after a
 * scene, unless the server is too busy.
 */
type Chance = { game: number, seq: number, percent: number, 
/**
 * The points by which it has changed since this watcher was last told, if they are 15 or more.
 */
swing?: number, };

type Channel = "lobby" | "table" | "watchers" | "cheer" | "tell" | "host";

/**
 * A line of talk.
 */
type Chat = { from: string, 
/**
 * The speaker is a host.
 */
host?: boolean, channel: Channel, 
/**
 * In a `tell`.
 */
to?: string, 
/**
 * In a `tellall`: its game or race, where the hearer may no longer be.
 */
game?: number, text: string, };

/**
 * A fight with a creature or with a rival.
 */
type Clash = { cave: number, 
/**
 * In the contest, the party that stayed on, and against the holder the challenger.
 */
party: string, member: string, weapon: boolean, won: boolean, rival: string | null, rival_member: string | null, rival_weapon: boolean, creature: CreatureKind | null, 
/**
 * The chance that `party` had, in percent. `null` when a weapon decided.
 */
odds: number | null, 
/**
 * Each side's whole damage afterwards.
 */
damage: number, foe_damage: number, };

/**
 * A class's pupils by its assignments.
 */
type ClassGrid = { class: string, zone: string, assignments: Array<Assignment>, 
/**
 * All of them, in the list's order.
 */
pupils: Array<GridRow>, };

/**
 * What enrolling a list would do.
 */
type ClassList = { class: string, 
/**
 * Whether there is no such class yet.
 */
new_class: boolean, 
/**
 * The one that the file was read in, if that had to be guessed.
 */
encoding: string | null, 
/**
 * Each column's heading, or else its first cell.
 */
columns: Array<string>, 
/**
 * Those that the names are taken from, counted from 1. Empty if they have to be picked.
 */
name_columns: Array<number>, 
/**
 * The `line` of the headings.
 */
header: number | null, rows: Array<ListRow>, };

type ClassRow = { name: string, pupils: number, assignments: number, };

/**
 * Why a line was refused. It has then changed no game.
 *
 * | code | cause |
 * |---|---|
 * | `unknown_command`, `wrong_place`, `usage` | No such command; not at this prompt; not with these arguments. |
 * | `line_too_long` | Over 1,024 bytes. |
 * | `not_found` | No such game, player, labyrinth or board, or none that you may know of. |
 * | `bad_party`, `bad_fighter`, `no_weapon`, `bad_way`, `closed_way` | A quest's move that cannot be read or is not allowed. |
 * | `bad_move`, `off_board`, `bad_answer`, `nothing_to_undo` | The same for a board. |
 * | `bad_order` | An order in Rivals that cannot be played. Any earlier order stands. |
 * | `unsuitable` | The labyrinth does not suit Rivals for that many parties; the client cannot do as `edit` asks; a line of talk or a name holds a secret. |
 * | `not_in_class` | The race is set for a class, and this is no pupil of it. |
 * | `bad_claim` | The secret of `claim` is wrong, or the server has a host already. |
 * | `game_over` | The game ended before your line was played. |
 * | `not_your_turn`, `stale` | The move is another player's, or you are dazed; another player moved, or the round closed, before your line arrived. |
 * | `not_owner`, `not_open`, `full` | Only the owner may; it cannot be joined or started now; there is no room. |
 * | `in_race` | A racer who is not done gets no hint, undo or review, and cannot watch or replay another game on the race's labyrinth or board. |
 * | `hidden` | A running race's game, or a daily game that you have not finished. Help with homework that is not due. |
 * | `unfinished` | Only a finished game can be replayed or reviewed. |
 * | `too_many_games` | You have as many unfinished games as the host allows. |
 * | `too_many_moves`, `daily_limit` | The game has had 100,000 moves; your address has stored all that it may today. |
 * | `bad_file` | A submission has faults, or is too large. |
 * | `bad_name`, `name_taken` | The name is not allowed, or is another's. |
 * | `bad_resume`, `bad_login`, `bad_password` | A wrong resume code or token; a wrong name or password; a new password that is short or mistyped. |
 * | `account` | That needs an account, or needs you to be a guest. |
 * | `blocked`, `muted`, `banned`, `too_fast`, `not_host` | You may not reach, speak or do that. |
 * | `busy`, `storage` | The server cannot do it now, or cannot use its disk. Try again. |
 */
type Code = "unknown_command" | "wrong_place" | "usage" | "line_too_long" | "not_found" | "bad_party" | "bad_fighter" | "no_weapon" | "bad_way" | "closed_way" | "bad_move" | "off_board" | "bad_answer" | "nothing_to_undo" | "game_over" | "not_your_turn" | "stale" | "not_owner" | "not_open" | "full" | "in_race" | "hidden" | "unfinished" | "too_many_games" | "too_many_moves" | "daily_limit" | "bad_file" | "bad_name" | "name_taken" | "bad_resume" | "bad_login" | "bad_password" | "account" | "blocked" | "muted" | "banned" | "too_fast" | "not_host" | "busy" | "storage" | "bad_order" | "unsuitable" | "bad_claim" | "not_in_class";

/**
 * Where the code is: with a member, or else in a cave, where it is stolen or lies.
 */
type CodeHolder = { member?: string, cave?: number, };

type CourseName = { kind: Kind, name: string, };

type CourseRow = { name: string, 
/**
 * The account that handed it in, if it is a submission.
 */
owner: string | null, 
/**
 * Whether this player has won it, ranked or not.
 */
won: boolean, own_best: number | null, playing: number, 
/**
 * The first few of those playing.
 */
players: Array<string>, } & ({ caves: number, win_rate: number | null, } | { height: number, width: number, target: number, best: number, proven: boolean, });

type Creature = { kind: CreatureKind, damage: number, alive: boolean, };

type CreatureKind = "goblin" | "orc" | "troll";

/**
 * How an attempt at a daily compares, and when there is another.
 */
type DailyResult = { day: string, 
/**
 * How many other players have a score at it.
 */
others: number, 
/**
 * How many other players have a worse score than this attempt.
 */
beaten: number, 
/**
 * The best of the other players' scores.
 */
best: number | null, 
/**
 * The days in a row, up to today or yesterday, on which they have finished one.
 */
streak: number, seconds_to_next: number, };

/**
 * How one of today's dailies stands for a player, by their first attempt.
 */
type DailyRow = { kind: Kind, 
/**
 * `null` if they have not tried it.
 */
game: number | null, 
/**
 * `null` while that attempt is unfinished.
 */
outcome: string | null, score: number | null, };

type Difficulty = { caves: number, win_rate: number | null, } | { height: number, width: number, target: number, best: number, proven: boolean, };

type Direction = "north" | "east" | "south" | "west";

type Doing = "lobby" | "playing" | "watching" | "waiting";

/**
 * How a finished game went for one of its players.
 */
type Ending = { game: number, kind: Kind, name: string, score: number | null, won: boolean, 
/**
 * Whether it could enter the scores.
 */
ranked: boolean, 
/**
 * Of the player's other games on this course, ranked or not.
 */
earlier_best: number | null, 
/**
 * Their row in the course's scores.
 */
own: Score | null, 
/**
 * What `next` would play: a name, or `new` and a level.
 */
next: string, 
/**
 * A link, if the server has a page.
 */
replay: string | null, 
/**
 * Of a daily: a few lines to paste to friends, which give no move away.
 */
share?: string, daily?: DailyResult, };

/**
 * A refusal, as it is sent.
 */
type ErrorMessage = { code: Code, 
/**
 * The cause, followed by advice on what to type.
 */
text: string, 
/**
 * What is wrong, with no advice on what to type.
 */
cause: string, };

/**
 * The cave that each open way leads to. In a quest, 100 is Mount Api, which is listed even while
 * it is closed.
 */
type Exits = { north?: number, east?: number, south?: number, west?: number, };

type Fault = { line: number | null, 
/**
 * A file is stored in spite of its warnings.
 */
warning: boolean, cause: string, 
/**
 * The start of the line, as it was written.
 */
excerpt: string | null, };

type Folk = "hobbit" | "elf" | "dwarf";

/**
 * One result of a move.
 */
type GameEvent = { game: number, 
/**
 * Counts a game's events from 1.
 */
seq: number, 
/**
 * Who made the move, if a player did.
 */
player?: string, text: string, } & (QuestEvent | ZeroEvent | RivalsEvent);

/**
 * A live game or race.
 */
type GameRow = { game: number, kind: Kind, name: string, players: Array<string>, watchers: number, race: boolean, 
/**
 * It has not started, and has room.
 */
joinable: boolean, 
/**
 * Its watchers steer it by their votes.
 */
crowd?: boolean, house?: boolean, };

/**
 * Why the server is ending a connection. `replaced` means that you have connected elsewhere.
 */
type GoodbyeReason = "stopping" | "interrupted" | "replaced" | "kicked" | "banned" | "deleted" | "password_changed" | "idle" | "refused";

/**
 * `x` grows to the east, and `y` to the south.
 */
type GridPoint = { x: number, y: number, };

type GridRow = { full_name: string, 
/**
 * Their account's.
 */
name: string, 
/**
 * They have not signed in since they were given a password.
 */
slip_unused: boolean, 
/**
 * One for each assignment.
 */
work: Array<Work>, };

/**
 * A game in a player's history.
 */
type HistoryRow = { game: number, kind: Kind, name: string, date: string, 
/**
 * `null` while the game is unfinished.
 */
outcome: string | null, 
/**
 * This player's, in a game against others that someone won.
 */
place: number | null, score: number | null, ranked: boolean, shared: boolean, race: number | null, private: boolean, };

type Homework = { id: number, name: string, class: string, task: TaskKind, 
/**
 * The game whose labyrinth or board is to be solved or made.
 */
kind: Kind | null, race: number | null, 
/**
 * The task in words.
 */
about: string, 
/**
 * In the class's time zone, with its offset, as RFC 3339 has it.
 */
due: string | null, 
/**
 * Whether that time has passed.
 */
past_due: boolean, 
/**
 * Its race is over or called off, so it can no longer be done.
 */
closed: boolean, status: WorkStatus, 
/**
 * From 0 to 100.
 */
mark: number | null, late?: boolean, 
/**
 * What a puzzle had earned on time, before a late try did better.
 */
on_time?: number, 
/**
 * The mark is a host's, and not the server's.
 */
overruled?: boolean, 
/**
 * The game that earned the mark, or else the one that is begun.
 */
game?: number, 
/**
 * A submission's `OWNER/NAME`.
 */
file?: string, };

/**
 * A fact on one topic. A list has `more`, which is true
 * when there is another page.
 */
type Info = { 
/**
 * What a person would be shown.
 */
text: string, } & ({ "topic": "welcome", name: string, 
/**
 * The name that no other player has, as in a race's standings.
 */
handle: string, account: boolean, playing: number, watching: number, gatherings: Array<GameRow>, server: string, motd: string, guests: boolean, house: boolean, } | { "topic": "lobby" } | { "topic": "place", place: Place, } | { "topic": "goodbye", reason: GoodbyeReason, } | { "topic": "help", commands: Array<string>, } | { "topic": "help", usage: string, summary: string, } | { "topic": "rules" } | { "topic": "link", page: string, watch: string | null, join: string | null, } | { "topic": "name", name: string, version?: string, } | { "topic": "account", name: string, handle: string, account: boolean, lost_name?: string, } | { "topic": "account", key_of: string, } | { "topic": "account" } | { "topic": "password" } | { "topic": "resume", code: string, } | { "topic": "token", token: string, } | { "topic": "unfinished", games: Array<number>, } | { "topic": "unfinished", games: Array<number>, rows: Array<UnfinishedRow>, more: boolean, } | { "topic": "settings", colour: boolean | null, reader: boolean | null, width: number | null, chat_off: boolean, private: boolean, edit_off?: boolean, } | { "topic": "block", blocked?: Array<string>, } | { "topic": "game", game: number, ranked: boolean, } | { "topic": "table", game: number, } | { "topic": "status", scene: Scene, } | { "topic": "moves", game: number, 
/**
 * Up to 500, oldest first. The first page ends with the latest.
 */
events: Array<GameEvent>, more: boolean, } | { "topic": "ending" } & Ending | { "topic": "rating", game: number, rating: number | null, change: number | null, } | { "topic": "tally", game: number, 
/**
 * How many games it covers.
 */
games: number, 
/**
 * Of those who are at the table now, most first.
 */
wins: Array<Wins>, } | { "topic": "daily", day: string, ranked: { [key in Kind]?: boolean }, games: Array<DailyRow>, 
/**
 * The days in a row, up to today or yesterday, on which they have finished one.
 */
streak: number, seconds_to_next: number, } | { "topic": "invitation" } & Invitation | { "topic": "invited", players: Array<string>, } | { "topic": "map", cave: number | null, caves: Array<MappedCave>, } | { "topic": "map", cave: number | null, caves: Array<RivalsCave>, } | { "topic": "order", game: number, round: number, order: Order, awaited: Array<string>, } | { "topic": "items", items: Array<Bomb>, } | { "topic": "row", row: number, cells: Array<number>, } | { "topic": "hint", move: string, reason: string, } | { "topic": "hint", move: string, best: number, reachable: boolean | null, } | { "topic": "review", game: number, fewest: number, proven: boolean, slip: Slip | null, } | { "topic": "review" } & QuestReview | { "topic": "games", games: Array<GameRow>, more: boolean, recent: Array<RecentRow>, } | { "topic": "who", people: Array<PersonRow>, total: number, more: boolean, } | { "topic": "watch", game: number | null, race?: number, } | { "topic": "watchers", watchers: number, } | { "topic": "pace", on: boolean, } | { "topic": "votes" } & Votes | { "topic": "chance" } & Chance | { "topic": "glance", scene: Scene, 
/**
 * Those of the latest move.
 */
events: Array<GameEvent>, watchers: number, } | { "topic": "skipped", game?: number, } | { "topic": "history", player: string, games: Array<HistoryRow>, more: boolean, } | { "topic": "replay", game: number, step: number, first: number, steps: number, 
/**
 * This player's name among the scene's `players`, if they played in it.
 */
played_as: string | null, } | { "topic": "scores" } & Scores | { "topic": "race" } & Race | { "topic": "races", races: Array<RaceRow>, more: boolean, } | { "topic": "podium" } & Podium | { "topic": "latecomer", race: number, player: string, handle: string, } | { "topic": "late", race: number, } | { "topic": "removed", race?: number, player?: string, } | { "topic": "results", race: number, csv: string, } | { "topic": "labyrinths", labyrinths: Array<CourseRow>, more: boolean, } | { "topic": "boards", boards: Array<CourseRow>, more: boolean, } | { "topic": "file", refusal: ErrorMessage | null, most_bytes: number, } | { "topic": "file" } | { "topic": "submission" } & StoredFile | { "topic": "submission", name: string, stored: boolean, faults: Array<Fault>, } | { "topic": "submissions", submissions: Array<SubmissionRow>, more: boolean, host: boolean, } | { "topic": "withdrawn", name: string, } | { "topic": "homework", 
/**
 * Those that this player is a pupil of.
 */
classes: Array<string>, assignments: Array<Homework>, 
/**
 * Whether this player may set homework.
 */
host: boolean, } | { "topic": "assignment" } & Homework | { "topic": "classlist" } & ClassList | { "topic": "progress", done: number, total: number, } | { "topic": "slips", class: string | null, slips: Array<PasswordSlip>, } | { "topic": "classes", classes: Array<ClassRow>, } | { "topic": "class" } & ClassGrid | { "topic": "assigned" } & Assignment | { "topic": "work", pupil: string, assignment: Assignment, work: Work, 
/**
 * What was handed in, as a clean file.
 */
source: string | null, } | { "topic": "gradebook", class: string, csv?: string, 
/**
 * In base64.
 */
xlsx?: string, } | { "topic": "host" } | { "topic": "host", player: string, address: string | null, dropped: Array<string>, } | { "topic": "host", player: string, code: string, games: Array<number>, } | { "topic": "host" } & Reloaded | { "topic": "whois" } & Whois | { "topic": "bans", bans: Array<BanRow>, more: boolean, } | { "topic": "stats" } & Stats);

type Invitation = { from: string, occasion: Occasion, game: number, kind: Kind, name: string, race: boolean, };

type Kind = "quest" | "zero" | "rivals";

/**
 * The fixed numbers of the labyrinth games, with which the page explains a choice.
 */
type LabyrinthRules = { mount_api: number, max_companions: number, deadly_damage: number, winner_damage: number, loser_damage: number, 
/**
 * The chance that a new cave holds a creature.
 */
occupied_percent: number, 
/**
 * Of each folk and each kind of creature.
 */
power: { [key in string]: number }, };

type Level = "easy" | "normal" | "hard";

type ListRow = { 
/**
 * Its number in the file.
 */
line: number, 
/**
 * A pupil's full name, or the start of any other row.
 */
label: string, action: RowAction, account: string | null, 
/**
 * Why it is passed over, or why its account has a number.
 */
remark: string | null, };

type MappedCave = { cave: number, creature: Creature | null, exits: Exits, description: string, };

type Member = { id: string, kind: Folk, damage: number, 
/**
 * Whether a special weapon is ready.
 */
weapon: boolean, alive: boolean, 
/**
 * Who plays this member, in a shared Fellowship.
 */
player?: string, 
/**
 * In a quest's fight, a living member's chance to win it, in percent.
 */
odds?: number, };

/**
 * One line of JSON. A later release may add fields and words, and takes none away, so pass over
 * those that you do not know.
 */
type Message = { 
/**
 * It is no part of the answer to your line, whether it comes between replies or within one.
 */
news?: boolean, } & ({ "type": "info" } & Info | { "type": "scene" } & Scene | { "type": "event" } & GameEvent | { "type": "error" } & ErrorMessage | { "type": "chat" } & Chat | { "type": "prompt" } & PromptMessage);

/**
 * Why someone is told of a gathering.
 */
type Occasion = "opened" | "invited" | "rematch" | "admitted" | "started";

type Order = { way: Way, fighter: string, weapon: boolean, 
/**
 * Whom the weapon is kept for, as it is typed: `code`, `orc` or `rival B`.
 */
foe?: string, };

type Party = { party: string, style: PartyStyle | null, 
/**
 * `null` while a person plays it.
 */
level: PartyLevel | null, door: number, cave: number, 
/**
 * It sits this round out. At a person's pace, an empty line says that you are ready for the
 * next.
 */
dazed: boolean, members: Array<Member>, 
/**
 * The rounds that it has ended with the code.
 */
carried: number, 
/**
 * The fights that it has won.
 */
wins: number, computer: boolean, 
/**
 * `null` for a computer.
 */
player: string | null, 
/**
 * What the screens call it.
 */
name: string, 
/**
 * Its player is a program. Outside a race, that is known only while they are at the table.
 */
bot: boolean, 
/**
 * It has lost its player for now.
 */
away: boolean, 
/**
 * Whether it has given an order in this round.
 */
ordered: boolean, 
/**
 * In moves.
 */
to_door: number, 
/**
 * In moves.
 */
to_code: number, 
/**
 * Each way that it may take. Empty for a party that gives no order now.
 */
ways: Array<WayChoice>, 
/**
 * What an empty line orders. `null` while it is dazed.
 */
standing: Order | null, };

type PartyEntrant = { party: string, door: number, style: PartyStyle | null, };

/**
 * How well it does so.
 */
type PartyLevel = "easy" | "normal" | "hard";

type PartyPlace = { party: string, place: number, };

/**
 * How the computer plays a party.
 */
type PartyStyle = "hunter" | "lurker";

type PasswordSlip = { 
/**
 * As the list has it.
 */
full_name: string, 
/**
 * Their email address or a number, which tells them from a namesake.
 */
id: string | null, name: string, password: string, };

/**
 * Someone who is connected.
 */
type PersonRow = { name: string, host?: boolean, doing: Doing, game: number | null, };

/**
 * What a game is asking for.
 */
type Phase = "wait" | "party" | "fight" | "way" | "zero" | "again" | "order" | "over";

/**
 * Where a connection is.
 */
type Place = { at: PlaceKind, 
/**
 * Of the game or the race. `null` in the lobby, and while waiting for a game to watch.
 */
id: number | null, };

type PlaceKind = "lobby" | "game" | "race" | "watch" | "replay";

type Plan = { score: number, 
/**
 * Whether none is shorter.
 */
proven: boolean, moves: Array<PlanStep>, };

type PlanStep = { 
/**
 * As it is typed.
 */
move: string, 
/**
 * On a board.
 */
changes?: Array<CellChange>, 
/**
 * In a labyrinth.
 */
cave?: number, };

type Podium = { race: number, round: number, places: Array<PodiumPlace>, winner: WinningPlay | null, best: Plan | null, };

type PodiumPlace = { rank: number, player: string, bot: boolean, score: number | null, seconds: number | null, points: number | null, };

/**
 * What the next line is read as.
 */
type Prompt = "lobby" | "party" | "fight" | "way" | "zero" | "again" | "order" | "watch" | "wait" | "replay" | "password" | "file";

/**
 * Ends the answer to a line. Every line gets exactly one, except `quit`.
 */
type PromptMessage = { prompt: Prompt, place: Place, };

type QuestEvent = { "event": "set_out", party: Array<string>, } | { "event": "moved", direction: Direction, cave: number, } | { "event": "entered", cave: number, first: boolean, creature: Creature | null, fight: boolean, } | { "event": "rested", healed: Array<string>, } | { "event": "fought", member: string, creature: CreatureKind, cave: number, weapon: boolean, won: boolean, member_damage: number, creature_damage: number, } | { "event": "code_stolen", member: string, creature: CreatureKind, cave: number, } | { "event": "code_won", member: string, } | { "event": "member_died", member: string, } | { "event": "creature_died", creature: CreatureKind, cave: number, } | { "event": "code_picked_up", member: string, } | { "event": "code_dropped", cave: number, } | { "event": "turned_safe" } | { "event": "hinted" } | { "event": "ended", summary: QuestSummary, };

/**
 * Only a race ends a quest as `out_of_time` or `removed`.
 */
type QuestOutcome = "delivered" | "fallen" | "stranded" | "resigned" | "out_of_time" | "removed";

/**
 * What a finished quest owed to its choices, and what to its dice.
 */
type QuestReview = { game: number, 
/**
 * The chance before the first move, in percent.
 */
start: number, 
/**
 * The chance after each move.
 */
chances: Array<number>, 
/**
 * Each move, as it is typed.
 */
moves: Array<string>, 
/**
 * The points that the choices gained against the computer's own, or lost.
 */
choices: number, 
/**
 * The points that the dice gave, or took.
 */
luck: number, worst: WorstChoice | null, 
/**
 * The findings, in sentences.
 */
findings: Array<string>, };

/**
 * A quest's part of a scene.
 */
type QuestState = { 
/**
 * In `fight` and `way`: every move that the rules accept, one spelling each.
 */
options?: Array<string>, 
/**
 * Where the party is. `null` until the party is picked.
 */
cave: number | null, exits: Exits, 
/**
 * The exit that leads to the cave just left.
 */
back?: Direction, 
/**
 * The exit that `go` takes, where there is no choice to make. `go` is answered with the events
 * and the scene of each move.
 */
onward?: Direction, party: Array<Member>, 
/**
 * In order of first visit.
 */
visited: Array<Visit>, 
/**
 * `null` until the party is picked.
 */
code: CodeHolder | null, 
/**
 * Whether the labyrinth has turned safe.
 */
safe: boolean, 
/**
 * The kinds that must still die before the labyrinth is safe.
 */
left_to_kill: Array<CreatureKind>, 
/**
 * Whether losing the fight at hand would strand the quest.
 */
loss_strands: boolean, 
/**
 * The exits taken.
 */
moves: number, 
/**
 * `null` until the end.
 */
summary: QuestSummary | null, 
/**
 * What the party's cave looks like.
 */
description: string | null, 
/**
 * Which ways may be one-way.
 */
caution: string | null, 
/**
 * A last word on the ending.
 */
epilogue: string | null, };

type QuestSummary = { outcome: QuestOutcome, deliverer: string | null, caves: number, 
/**
 * How many times the code changed hands.
 */
changes: number, dead: Array<string>, fights: number, wins: number, };

/**
 * The whole state of a race, so only the latest matters. Its racers, its owner and its watchers
 * get one at once when a round begins or ends, and about three a second as anything else changes.
 * A watcher of an open race on a puzzle is also sent the events of up to 64 moves before each.
 */
type Race = { race: number, kind: Kind, 
/**
 * That of the latest round's labyrinth or board.
 */
name: string, 
/**
 * With a level, each round is on a new course.
 */
level: Level | null, owner: string, owner_handle: string, 
/**
 * Watchers see the moves.
 */
open: boolean, refereed: boolean, 
/**
 * Whether the first round has begun.
 */
started: boolean, 
/**
 * Whether the last round has ended.
 */
over: boolean, stage: Stage, 
/**
 * The limit of each round.
 */
minutes: number | null, 
/**
 * How long the latest round has lasted, as of sending.
 */
seconds: number | null, seconds_left: number | null, 
/**
 * `null` until the start.
 */
puzzle: RacePuzzle | null, 
/**
 * The latest round's racers: those who are done, best first, and then the rest as they joined.
 */
standings: Array<Standing>, 
/**
 * Those who were taken out of the latest round.
 */
removed: Array<string>, 
/**
 * In Rivals: how many each table of the latest round has, with its computers.
 */
parties?: number, 
/**
 * In a series.
 */
round?: number, 
/**
 * In a series.
 */
rounds?: number, 
/**
 * In a series: the points of the rounds, and in Rivals the tables, that have ended, best first.
 */
totals?: Array<Total>, };

/**
 * As much of the course as every racer is shown at the start.
 */
type RacePuzzle = { board: Array<Array<number>>, target: number, } | { caves: number, };

/**
 * A race in a player's list of them.
 */
type RaceRow = { race: number, kind: Kind, name: string, date: string, owner: string, stage: Stage, rounds: number, racers: number, winners: Array<string>, 
/**
 * This player's, if the race is over and they had any success in it.
 */
rank: number | null, };

/**
 * A finished game that is worth seeing.
 */
type RecentRow = { game: number, kind: Kind, name: string, 
/**
 * Who played it, in words.
 */
who: string, 
/**
 * How it ended, in words.
 */
result: string, };

/**
 * What came of reading the host's folders again.
 */
type Reloaded = { labyrinths: number, boards: number, faults: Array<string>, 
/**
 * Files of a type that is not read.
 */
ignored: Array<string>, added: Array<CourseName>, changed: Array<CourseName>, removed: Array<CourseName>, 
/**
 * The built-in ones that a file stands in for.
 */
replaced: Array<CourseName>, };

type RivalsCave = { cave: number, exits: Exits, 
/**
 * `null` in a labyrinth that does not fit a grid.
 */
at: GridPoint | null, known: boolean, 
/**
 * `null` in an empty or unknown cave.
 */
creature: Creature | null, };

/**
 * With neither a party nor a creature to hold it, the code lies in its cave.
 */
type RivalsCode = { cave: number, 
/**
 * The carrier.
 */
party: string | null, 
/**
 * Whether the cave's creature has it.
 */
creature: boolean, };

/**
 * A round's events come together, in this order, except that each fight is followed by what came
 * of it.
 */
type RivalsEvent = { "event": "began", 
/**
 * Each row is a cave's id, and its exits north, east, south and west. 0 is blocked.
 */
labyrinth: Array<[number, number, number, number, number]>, lair: number, forges: Array<number>, parties: Array<PartyEntrant>, } | { "event": "round_closed", round: number, lot: Array<string>, ways: { [key in string]: Way }, } | { "event": "blocked", party: string, rival: string, } | { "event": "moved", party: string, direction: Direction, cave: number, } | { "event": "discovered", cave: number, creature: Creature | null, } | { "event": "clashed" } & Clash | { "event": "code_taken", party: string, from: string | null, } | { "event": "code_stolen", cave: number, creature: CreatureKind, from: string, } | { "event": "code_dropped", cave: number, } | { "event": "member_died", party: string, member: string, } | { "event": "creature_died", cave: number, creature: CreatureKind, } | { "event": "dazed", party: string, } | { "event": "rearmed", party: string, member: string, } | { "event": "regrouped", party: string, cave: number, } | { "event": "rested", party: string, } | { "event": "taken_over", party: string, style: PartyStyle, } | { "event": "ended", summary: RivalsSummary, };

type RivalsOutcome = "delivered" | "undelivered" | "abandoned" | "out_of_time";

/**
 * Rivals' part of a scene, from the start on. The prompt is then always `order`.
 */
type RivalsPosition = { 
/**
 * The round being ordered, from 1, or at the end the last one played. Give one order in each,
 * however many scenes it has.
 */
round: number, 
/**
 * The round after which nobody wins.
 */
last_round: number, 
/**
 * The cave where the code began.
 */
lair: number, 
/**
 * The caves that give a weapon back.
 */
forges: Array<number>, caves: Array<RivalsCave>, parties: Array<Party>, code: RivalsCode, 
/**
 * `null` until the end.
 */
summary: RivalsSummary | null, };

type RivalsState = RivalsPosition | Record<symbol, never>;

type RivalsSummary = { outcome: RivalsOutcome, winner: string | null, rounds: number, 
/**
 * Best first. Empty without a winner, unless a race has called time.
 */
places: Array<PartyPlace>, };

type RowAction = "create" | "join" | "keep" | "skip";

/**
 * All that may be seen of a game. One follows the events of every move, and is also sent on
 * `look`, and when you start, watch, join or resume a game. Players and watchers get the same one.
 */
type Scene = { game: number, 
/**
 * Of its labyrinth or board.
 */
name: string, players: Array<string>, 
/**
 * The players who may move now. While a table gathers, those who may `start`. In Rivals, those
 * still awaited, and a new scene comes whenever that changes.
 */
turn: Array<string>, 
/**
 * The last event that the scene includes, or 0.
 */
seq: number, phase: Phase, 
/**
 * In a live game that is played in rounds, as of sending. `null` while its clock is stopped.
 */
seconds_left?: number | null, 
/**
 * In a live game that is played in rounds. `null` if they have no limit.
 */
round_seconds?: number | null, 
/**
 * Whether the game, or in a daily this try, can still enter the scores.
 */
ranked: boolean, daily?: boolean, 
/**
 * The id of the assignment that it is played for.
 */
assignment?: number, 
/**
 * Its watchers steer it by their votes, and it has no players.
 */
crowd?: boolean, 
/**
 * It is the house's own, and so has `crowd` too.
 */
house?: boolean, 
/**
 * The id of the race that it is part of.
 */
race?: number, 
/**
 * In a shared game that is not over.
 */
seats?: Array<Seat>, 
/**
 * In a shared Fellowship: each move that only one player may make now, with their name.
 */
reserved?: { [key in string]: string }, } & ({ "kind": "quest" } & QuestState | { "kind": "zero" } & ZeroState | { "kind": "rivals" } & RivalsState);

type Score = { rank: number, 
/**
 * The name that it was played under.
 */
player: string, 
/**
 * Whether it belongs to the account of that name.
 */
account: boolean, 
/**
 * In Rivals, the rating.
 */
score: number, 
/**
 * Where the score is a rating.
 */
wins?: number, game: number, date: string, };

type Scores = { kind: Kind, name: string, 
/**
 * How many have each of the best 100 scores, best first.
 */
spread: Array<SpreadRow>, scores: Array<Score>, 
/**
 * This player's row, wherever it stands.
 */
own: Score | null, 
/**
 * How many results in this player's last 100 games of this kind are left out.
 */
unranked: number, more: boolean, };

type Seat = { player: string, 
/**
 * In a Fellowship.
 */
folk?: Folk, 
/**
 * In Rivals.
 */
party?: string, present: boolean, };

/**
 * A player's connection, or their last one.
 */
type Seen = { connected: boolean, address: string, way_in: WayIn, 
/**
 * Since it began or, if it has ended, since then.
 */
seconds: number, };

/**
 * The first move that gave away the best result.
 */
type Slip = { 
/**
 * Counted from 1.
 */
move: number, played: string, better: string, 
/**
 * The best total still within reach after it. `null` if it lost the game.
 */
best_after: number | null, 
/**
 * As it was before the move.
 */
board: Array<Array<number>>, };

/**
 * How many players have reached one score.
 */
type SpreadRow = { score: number, players: number, };

type Stage = "gathering" | "running" | "between" | "over";

type Standing = { player: string, 
/**
 * An account's name, or a guest's first name, such as `guest17`. It is theirs today, while a
 * result keeps the name that it was played under. No two players have the same, and `admit`,
 * `remove` and `recode` take it.
 */
handle: string, account: boolean, 
/**
 * They entered as a program.
 */
bot: boolean, 
/**
 * `null` until this racer is done.
 */
rank: number | null, 
/**
 * The rank as people are shown it. A failure has none, and in a series equal scores share one.
 * In Rivals it is the place at their table.
 */
place: number | null, 
/**
 * `null` until they are done. In Rivals it is `delivered`, `lost`, `undelivered`, `idle`,
 * `resigned` or `out_of_time`.
 */
outcome: string | null, 
/**
 * The fewest steps of any clear, the moves of a delivery, or in Rivals the place at their table.
 */
score: number | null, 
/**
 * `null` until a round has begun with them in it. In Rivals, those at one table have the same.
 */
game: number | null, 
/**
 * From the round's start to their result, or to now.
 */
seconds: number | null, 
/**
 * In percent, rounded to tens.
 */
progress: number, 
/**
 * The steps or moves of the attempt at hand, or the rounds that their table has played.
 */
spent: number, 
/**
 * They get a game in the next round of a series.
 */
goes_on: boolean, };

/**
 * The totals are counted from the server's start.
 */
type Stats = { ways_in: { [key in string]: number }, arrivals: { [key in string]: number }, turned_away: { [key in string]: number }, live_games: number, live_races: number, finished: { [key in string]: number }, refusals: { [key in string]: number }, commits: number, commit_seconds: number, queue_depth: number, name: string, version: string, connections: number, playing: number, watching: number, uptime_seconds: number, storage: StorageHealth, };

/**
 * Whether the database takes writes.
 */
type StorageHealth = "ok" | "nearly_full" | "failing";

type StoredFile = { name: string, stored: boolean, replaced: boolean, 
/**
 * Only warnings.
 */
faults: Array<Fault>, kind: Kind, difficulty: Difficulty, 
/**
 * The numbers of parties that can play Rivals in it.
 */
rivals: Array<number>, findings: Array<string>, };

type SubmissionRow = { 
/**
 * `OWNER/NAME`
 */
name: string, owner: string, kind: Kind, date: string, } & ({ caves: number, win_rate: number | null, } | { height: number, width: number, target: number, best: number, proven: boolean, });

type TaskKind = "solve" | "make" | "race";

type Total = { player: string, handle: string, bot: boolean, points: number, rank: number, };

/**
 * A game that a player can go back to, or a race that they wait in or referee.
 */
type UnfinishedRow = { game: number, kind: Kind, name: string, 
/**
 * The race of a racer's game. For a race itself, it is the same as `game`.
 */
race: number | null, shared: boolean, 
/**
 * It has yet to start.
 */
gathering: boolean, };

type Visit = { cave: number, creature: Creature | null, };

type VoteCount = { move: string, count: number, };

/**
 * How the vote stands on the move that follows event `seq`. It comes after each scene of a crowd's
 * quest, in answer to a vote, and up to four times a second as the count changes.
 */
type Votes = { game: number, seq: number, 
/**
 * `null` if the vote has no time limit.
 */
seconds_left: number | null, 
/**
 * Most first.
 */
votes: Array<VoteCount>, 
/**
 * How many watchers have a vote, cast or not.
 */
voters: number, 
/**
 * The move that this watcher has voted for.
 */
own: string | null, 
/**
 * It stays open even if all have voted, so that more can join.
 */
held: boolean, 
/**
 * This watcher is not one of the `voters`, until they vote.
 */
abstains: boolean, };

type Way = "north" | "east" | "south" | "west" | "stay" | "api";

type WayChoice = { way: Way, cave: number, 
/**
 * Each living member's chance in percent, if a known creature would be fought there.
 */
odds: { [key in string]: number } | null, 
/**
 * Whether a weapon with no foe named would be kept for the code, and not drawn on a creature there.
 */
keeps_weapon: boolean, };

type WayIn = "telnet" | "ssh" | "web" | "tls";

type Whois = { player: string, account: boolean, host: boolean, muted: boolean, banned: boolean, 
/**
 * Latest first.
 */
earlier_names: Array<string>, 
/**
 * `null` for someone who has not been here lately.
 */
seen: Seen | null, 
/**
 * The first few of the others who are connected from the same address.
 */
neighbours: Array<string>, neighbours_total: number, };

type WinningPlay = { player: string, game: number | null, score: number, moves: Array<PlanStep>, };

type Wins = { player: string, wins: number, };

/**
 * One pupil's work on one assignment.
 */
type Work = { status: WorkStatus, 
/**
 * From 0 to 100.
 */
mark: number | null, late?: boolean, 
/**
 * What a puzzle had earned on time, before a late try did better.
 */
on_time?: number, 
/**
 * The mark is a host's, and not the server's.
 */
overruled?: boolean, 
/**
 * The game that earned the mark, or else the one that is begun.
 */
game?: number, 
/**
 * A submission's `OWNER/NAME`.
 */
file?: string, };

type WorkStatus = "missing" | "begun" | "done";

type WorstChoice = { 
/**
 * Counted from 1.
 */
move: number, played: string, better: string, 
/**
 * How many points of chance it cost.
 */
points: number, };

type ZeroEvent = { "event": "played" } & BombPlay | { "event": "undone" } & BombPlay | { "event": "cleared", steps: number, outcome: ZeroOutcome, } | { "event": "lost" } | { "event": "restarted" } | { "event": "hinted" } | { "event": "ended", outcome: ZeroOutcome, };

type ZeroOutcome = "won" | "finished" | "lost" | "resigned" | "out_of_time" | "removed";

/**
 * A board's part of a scene. Playing again keeps the game's id.
 */
type ZeroState = { 
/**
 * The answers to "Play again?", when that is asked.
 */
options?: Array<string>, 
/**
 * Its rows, with negative numbers once it is lost.
 */
board: Array<Array<number>>, steps: number, target: number, outcome: ZeroOutcome | null, };

}
