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
    Welcome {
        name: String,
        /// As in a race's standings.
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
    Lobby,
    /// News has moved this connection, and no prompt is due to say so.
    Place {
        place: Place,
    },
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

    Name {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        version: Option<&'static str>,
    },
    Account {
        name: String,
        handle: String,
        account: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        lost_name: Option<String>,
    },
    #[serde(rename = "account")]
    KeyInUse {
        key_of: String,
    },
    #[serde(rename = "account")]
    AccountNote,
    Password,
    Resume {
        code: String,
    },
    Token {
        token: String,
    },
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
    Block {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        blocked: Option<Vec<String>>,
    },

    Game {
        game: i64,
        ranked: bool,
    },
    Table {
        game: i64,
    },
    Status {
        scene: Box<Scene>,
    },
    Moves {
        game: i64,
        /// Oldest first. The first page ends with the latest.
        events: Vec<GameEvent>,
        more: bool,
    },
    Ending(Ending),
    /// What a game against others has done to its player's rating. Both are `null` if it was not rated.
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
    Invitation(Invitation),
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
    #[serde(rename = "hint")]
    QuestHint {
        r#move: String,
        reason: String,
    },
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
    Watch {
        game: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        race: Option<i64>,
    },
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
    Replay {
        game: i64,
        step: usize,
        first: usize,
        steps: usize,
        /// This player's name among the scene's `players`, if they played in it.
        played_as: Option<String>,
    },
    Scores(Scores),

    Race(Box<Race>),
    Races {
        races: Vec<RaceRow>,
        more: bool,
    },
    Podium(Podium),
    Latecomer {
        race: i64,
        player: String,
        handle: String,
    },
    /// The owner of a race has been asked to admit this player.
    Late {
        race: i64,
    },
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
    File {
        refusal: Option<ErrorMessage>,
        most_bytes: usize,
    },
    #[serde(rename = "file")]
    FileNote,
    #[serde(rename = "submission")]
    SubmissionStored(StoredFile),
    #[serde(rename = "submission")]
    SubmissionRefused {
        name: String,
        stored: bool,
        faults: Vec<Fault>,
    },
    Submissions {
        submissions: Vec<SubmissionRow>,
        more: bool,
        host: bool,
    },
    Withdrawn {
        name: String,
    },

    Homework {
        /// Those that this player is a pupil of.
        classes: Vec<String>,
        assignments: Vec<Homework>,
        /// Whether this player may set homework.
        host: bool,
    },
    /// How one assignment stands for this pupil, after a change to it or to their work.
    Assignment(Homework),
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
    Assigned(Assignment),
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

/// Why the server is ending a connection.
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
