//! Everything that is neither a scene, an event, an error nor talk.

use std::collections::BTreeMap;
use std::net::IpAddr;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Assignment, BanRow, Bomb, Chance, ClassGrid, ClassList, ClassRow, CourseRow, DailyRow, Ending,
    ErrorMessage, Fault, GameEvent, GameRow, Habit, HistoryRow, Homework, Invitation, Kind,
    MappedCave, Order, PasswordSlip, PersonRow, Place, Podium, QuestReview, Race, RaceRow,
    RecentRow, Reloaded, RivalsCave, Scene, Scores, Slip, Stats, StoredFile, SubmissionRow,
    UnfinishedRow, Votes, Whois, Wins, Work, is_false,
};

/// A fact on one topic. A list has `more`, which is true
/// when there is another page.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Info {
    #[serde(flatten)]
    pub topic: Topic,
    /// What a person would be shown.
    pub text: String,
}

/// What an `info` is about, with its facts. Several shapes can share one topic's word.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub enum Topic {
    /// On `look` in the lobby. `server`, `motd`, `guests` and `house` are from the host's config.
    Welcome {
        name: String,
        /// The name that no other player has, as in a race's standings.
        handle: String,
        account: bool,
        playing: usize,
        watching: usize,
        gatherings: Vec<GameRow>,
        server: String,
        motd: String,
        guests: bool,
        house: bool,
    },
    /// On coming back to the lobby.
    Lobby,
    /// News has moved this connection, as when a race starts, and no prompt is due to say so.
    Place {
        place: Place,
    },
    /// Before the server closes the connection, except after `quit`.
    Goodbye {
        reason: GoodbyeReason,
    },
    Help {
        commands: Vec<&'static str>,
    },
    #[serde(rename = "help")]
    Usage {
        usage: &'static str,
        summary: &'static str,
    },
    Rules,
    Link {
        page: String,
        watch: Option<String>,
        join: Option<String>,
    },

    /// `version` comes in answer to `json`.
    Name {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        version: Option<&'static str>,
    },
    /// `lost_name` is for a guest whose name was taken while they were away.
    Account {
        name: String,
        handle: String,
        account: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        lost_name: Option<String>,
    },
    /// An SSH key's player is connected already.
    #[serde(rename = "account")]
    KeyInUse {
        key_of: String,
    },
    #[serde(rename = "account")]
    AccountNote,
    /// Before a `password` prompt.
    Password,
    /// With a guest's first game, and on `token code`.
    Resume {
        code: String,
    },
    Token {
        token: String,
    },
    /// On signing in.
    Unfinished {
        games: Vec<i64>,
    },
    #[serde(rename = "unfinished")]
    UnfinishedList {
        games: Vec<i64>,
        rows: Vec<UnfinishedRow>,
        more: bool,
    },
    Settings {
        colour: Option<bool>,
        reader: Option<bool>,
        width: Option<u16>,
        chat_off: bool,
        private: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        edit_off: bool,
    },
    /// `blocked` comes when listing.
    Block {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        blocked: Option<Vec<String>>,
    },

    /// On sitting down to a game.
    Game {
        game: i64,
        ranked: bool,
    },
    /// A player comes, goes or is renamed, or a move opens to all. In a crowd's quest, it says why
    /// each move is made.
    Table {
        game: i64,
    },
    Status {
        scene: Box<Scene>,
    },
    Moves {
        game: i64,
        /// Up to 500, oldest first. The first page ends with the latest.
        events: Vec<GameEvent>,
        more: bool,
    },
    /// To a player, live or in a replay, after the last scene of a quest or board outside a race.
    Ending(Ending),
    /// To a player, at the end of Rivals outside a race. Both figures are `null` if the game was
    /// not rated.
    Rating {
        game: i64,
        rating: Option<u32>,
        change: Option<i32>,
    },
    /// The running score of a table that has come back by `rematch`, after each later game.
    Tally {
        game: i64,
        /// How many games it covers.
        games: u32,
        /// Of those who are at the table now, most first.
        wins: Vec<Wins>,
    },
    Daily {
        day: String,
        ranked: BTreeMap<Kind, bool>,
        games: Vec<DailyRow>,
        #[serde(flatten)]
        habit: Habit,
    },
    /// A gathering opens to the lobby, or you are asked to one.
    Invitation(Invitation),
    /// In answer to `invite NAME` and `admit`.
    Invited {
        players: Vec<String>,
    },

    Map {
        cave: Option<u64>,
        caves: Vec<MappedCave>,
    },
    #[serde(rename = "map")]
    RivalsMap {
        cave: Option<u64>,
        caves: Vec<RivalsCave>,
    },
    /// To its giver alone: in answer to an order, and on `look` and `resume` while it is pending.
    Order {
        game: i64,
        round: u32,
        order: Order,
        awaited: Vec<String>,
    },
    Items {
        items: Vec<Bomb>,
    },
    Row {
        row: usize,
        cells: Vec<i16>,
    },
    /// `move` is a line to type.
    #[serde(rename = "hint")]
    QuestHint {
        r#move: String,
        reason: String,
    },
    /// `reachable` is `null` if it is unknown whether the target still is.
    #[serde(rename = "hint")]
    BoardHint {
        r#move: String,
        best: u32,
        reachable: Option<bool>,
    },
    Review {
        game: i64,
        fewest: u32,
        proven: bool,
        slip: Option<Slip>,
    },
    #[serde(rename = "review")]
    QuestReview(QuestReview),

    /// `recent` is empty if you name a page, or if the live games need two.
    Games {
        games: Vec<GameRow>,
        more: bool,
        recent: Vec<RecentRow>,
    },
    Who {
        people: Vec<PersonRow>,
        total: usize,
        more: bool,
    },
    /// `game` is `null` while there is none to watch. `race` comes if the player that you asked for
    /// is in one.
    Watch {
        game: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        race: Option<i64>,
    },
    /// To a player, when the number has changed.
    Watchers {
        watchers: usize,
    },
    Pace {
        on: bool,
    },
    Votes(Votes),
    Chance(Chance),
    Glance {
        scene: Box<Scene>,
        /// Those of the latest move.
        events: Vec<GameEvent>,
        watchers: usize,
    },
    /// You have read too slowly, and have missed messages or, with `game`, moves.
    Skipped {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        game: Option<i64>,
    },

    History {
        player: String,
        games: Vec<HistoryRow>,
        more: bool,
    },
    /// At each step of a replay. `first` and `steps` are the lowest and the highest there are.
    Replay {
        game: i64,
        step: usize,
        first: usize,
        steps: usize,
        /// This player's name among the scene's `players`, if they played in it.
        played_as: Option<String>,
    },
    Scores(Scores),

    /// On `standings`, and as news whenever the race changes.
    Race(Box<Race>),
    Races {
        races: Vec<RaceRow>,
        more: bool,
    },
    Podium(Podium),
    /// To a race's owner, when someone tries to join after the start, and again when the owner
    /// comes back.
    Latecomer {
        race: i64,
        player: String,
        handle: String,
    },
    /// To that latecomer, before the refusal.
    Late {
        race: i64,
    },
    /// To both, on `remove`. Only the owner gets `race` and `player`.
    Removed {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        race: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        player: Option<String>,
    },
    Results {
        race: i64,
        csv: String,
    },

    Labyrinths {
        labyrinths: Vec<CourseRow>,
        more: bool,
    },
    Boards {
        boards: Vec<CourseRow>,
        more: bool,
    },
    /// At the `file` prompt, after `submit` or `classlist`. `refusal` is what the last line will
    /// get.
    File {
        refusal: Option<ErrorMessage>,
        most_bytes: usize,
    },
    #[serde(rename = "file")]
    FileNote,
    /// After the `.` that ends a file.
    #[serde(rename = "submission")]
    SubmissionStored(StoredFile),
    #[serde(rename = "submission")]
    SubmissionRefused {
        name: String,
        stored: bool,
        faults: Vec<Fault>,
    },
    /// `host` says whether you may withdraw any.
    Submissions {
        submissions: Vec<SubmissionRow>,
        more: bool,
        host: bool,
    },
    Withdrawn {
        name: String,
    },

    /// Also to a pupil who signs in.
    Homework {
        /// Those that this player is a pupil of.
        classes: Vec<String>,
        assignments: Vec<Homework>,
        /// Whether this player may set homework.
        host: bool,
    },
    /// How one assignment stands for this pupil, after a change to it or to their work.
    Assignment(Homework),
    /// After a list, and after `enrol` with arguments.
    #[serde(rename = "classlist")]
    ClassList(ClassList),
    /// How many of the passwords that were asked for have been made.
    Progress {
        done: usize,
        total: usize,
    },
    Slips {
        class: Option<String>,
        slips: Vec<PasswordSlip>,
    },
    Classes {
        classes: Vec<ClassRow>,
    },
    Class(ClassGrid),
    /// In answer to `assign`.
    Assigned(Assignment),
    /// Also in answer to `mark`.
    Work {
        pupil: String,
        assignment: Assignment,
        work: Work,
        /// What was handed in, as a clean file.
        source: Option<String>,
    },
    Gradebook {
        class: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        csv: Option<String>,
        /// In base64.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        xlsx: Option<String>,
    },

    Host,
    #[serde(rename = "host")]
    Ban {
        player: String,
        address: Option<IpAddr>,
        dropped: Vec<String>,
    },
    #[serde(rename = "host")]
    Recode {
        player: String,
        code: String,
        games: Vec<i64>,
    },
    #[serde(rename = "host")]
    Reload(Reloaded),
    Whois(Whois),
    Bans {
        bans: Vec<BanRow>,
        more: bool,
    },
    Stats(Box<Stats>),
}

/// Why the server is ending a connection. `replaced` means that you have connected elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GoodbyeReason {
    Stopping,
    Interrupted,
    Replaced,
    Kicked,
    Banned,
    Deleted,
    PasswordChanged,
    Idle,
    Refused,
}
