//! Races, and series of them.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{CellChange, Grid, Kind};

/// The whole state of a race, so only the latest matters. Its racers, its owner and its watchers
/// get one at once when a round begins or ends, and about three a second as anything else changes.
/// A watcher of an open race on a puzzle is also sent the events of up to 64 moves before each.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Race {
    pub race: i64,
    pub kind: Kind,
    /// That of the latest round's labyrinth or board.
    pub name: String,
    /// With a level, each round is on a new course.
    pub level: Option<Level>,
    pub owner: String,
    pub owner_handle: String,
    /// Watchers see the moves.
    pub open: bool,
    pub refereed: bool,
    /// Whether the first round has begun.
    pub started: bool,
    /// Whether the last round has ended.
    pub over: bool,
    pub stage: Stage,
    /// The limit of each round.
    pub minutes: Option<f64>,
    /// How long the latest round has lasted, as of sending.
    pub seconds: Option<f64>,
    pub seconds_left: Option<f64>,
    /// `null` until the start.
    pub puzzle: Option<RacePuzzle>,
    /// The latest round's racers: those who are done, best first, and then the rest as they joined.
    pub standings: Vec<Standing>,
    /// Those who were taken out of the latest round.
    pub removed: Vec<String>,
    /// In Rivals: how many each table of the latest round has, with its computers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub parties: Option<u32>,
    /// In a series.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub round: Option<u32>,
    /// In a series.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rounds: Option<u32>,
    /// In a series: the points of the rounds, and in Rivals the tables, that have ended, best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub totals: Option<Vec<Total>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Gathering,
    Running,
    /// A round of a series has ended, and the next has not begun.
    Between,
    /// Every racer is done with the last round, or the race was called off.
    Over,
}

/// As much of the course as every racer is shown at the start.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum RacePuzzle {
    Board { board: Grid, target: u32 },
    Labyrinth { caves: usize },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Standing {
    pub player: String,
    /// An account's name, or a guest's first name, such as `guest17`. It is theirs today, while a
    /// result keeps the name that it was played under. No two players have the same, and `admit`,
    /// `remove` and `recode` take it.
    pub handle: String,
    pub account: bool,
    /// They entered as a program.
    pub bot: bool,
    /// `null` until this racer is done.
    pub rank: Option<usize>,
    /// The rank as people are shown it. A failure has none, and in a series equal scores share one.
    /// In Rivals it is the place at their table.
    pub place: Option<usize>,
    /// `null` until they are done. In Rivals it is `delivered`, `lost`, `undelivered`, `idle`,
    /// `resigned` or `out_of_time`.
    pub outcome: Option<String>,
    /// The fewest steps of any clear, the moves of a delivery, or in Rivals the place at their table.
    pub score: Option<u32>,
    /// `null` until a round has begun with them in it. In Rivals, those at one table have the same.
    pub game: Option<i64>,
    /// From the round's start to their result, or to now.
    pub seconds: Option<f64>,
    /// In percent, rounded to tens.
    pub progress: u8,
    /// The steps or moves of the attempt at hand, or the rounds that their table has played.
    pub spent: u32,
    /// They get a game in the next round of a series.
    pub goes_on: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Total {
    pub player: String,
    pub handle: String,
    pub bot: bool,
    pub points: u32,
    pub rank: usize,
}

/// A race in a player's list of them.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RaceRow {
    pub race: i64,
    pub kind: Kind,
    pub name: String,
    pub date: String,
    pub owner: String,
    pub stage: Stage,
    pub rounds: u32,
    pub racers: usize,
    pub winners: Vec<String>,
    /// This player's, if the race is over and they had any success in it.
    pub rank: Option<usize>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Podium {
    pub race: i64,
    pub round: u32,
    pub places: Vec<PodiumPlace>,
    pub winner: Option<WinningPlay>,
    pub best: Option<Plan>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PodiumPlace {
    pub rank: usize,
    pub player: String,
    pub bot: bool,
    pub score: Option<u32>,
    pub seconds: Option<f64>,
    pub points: Option<u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct WinningPlay {
    pub player: String,
    pub game: Option<i64>,
    pub score: u32,
    pub moves: Vec<PlanStep>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Plan {
    pub score: u32,
    /// Whether none is shorter.
    pub proven: bool,
    pub moves: Vec<PlanStep>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PlanStep {
    /// As it is typed.
    pub r#move: String,
    /// On a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub changes: Option<Vec<CellChange>>,
    /// In a labyrinth.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cave: Option<u64>,
}
