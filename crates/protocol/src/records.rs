//! Games that have been played, and the scores.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::Kind;

/// A game that a player can go back to, or a race that they wait in or referee.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct UnfinishedRow {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    /// The race of a racer's game. For a race itself, it is the same as `game`.
    pub race: Option<i64>,
    pub shared: bool,
    /// It has yet to start.
    pub gathering: bool,
}

/// A game in a player's history.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct HistoryRow {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    pub date: String,
    /// `null` while the game is unfinished.
    pub outcome: Option<String>,
    /// This player's, in a game against others that someone won.
    pub place: Option<u8>,
    pub score: Option<u32>,
    pub ranked: bool,
    pub shared: bool,
    pub race: Option<i64>,
    pub private: bool,
}

/// How a finished game went for one of its players.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Ending {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    pub score: Option<u32>,
    pub won: bool,
    /// Whether it could enter the scores.
    pub ranked: bool,
    /// Of the player's other games on this course, ranked or not.
    pub earlier_best: Option<u32>,
    /// Their row in the course's scores.
    pub own: Option<Score>,
    /// What `next` would play: a name, or `new` and a level.
    pub next: String,
    /// A link, if the server has a page.
    pub replay: Option<String>,
    /// Of a daily: a few lines to paste to friends, which give no move away.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub share: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub daily: Option<DailyResult>,
}

/// How an attempt at a daily compares, and when there is another.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct DailyResult {
    pub day: String,
    /// How many other players have a score at it.
    pub others: u32,
    /// How many other players have a worse score than this attempt.
    pub beaten: u32,
    /// The best of the other players' scores.
    pub best: Option<u32>,
    #[serde(flatten)]
    pub habit: Habit,
}

/// What brings a player back to the dailies.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
pub struct Habit {
    /// The days in a row, up to today or yesterday, on which they have finished one.
    pub streak: u32,
    pub seconds_to_next: u32,
}

/// How one of today's dailies stands for a player, by their first attempt.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct DailyRow {
    pub kind: Kind,
    /// `null` if they have not tried it.
    pub game: Option<i64>,
    /// `null` while that attempt is unfinished.
    pub outcome: Option<String>,
    pub score: Option<u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Scores {
    pub kind: Kind,
    pub name: String,
    /// How many have each of the best 100 scores, best first.
    pub spread: Vec<SpreadRow>,
    pub scores: Vec<Score>,
    /// This player's row, wherever it stands.
    pub own: Option<Score>,
    /// How many results in this player's last 100 games of this kind are left out.
    pub unranked: u32,
    pub more: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Score {
    pub rank: u32,
    /// The name that it was played under.
    pub player: String,
    /// Whether it belongs to the account of that name.
    pub account: bool,
    /// In Rivals, the rating.
    pub score: u32,
    /// Where the score is a rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub wins: Option<u32>,
    pub game: i64,
    pub date: String,
}

/// How many players have reached one score.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct SpreadRow {
    pub score: u32,
    pub players: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Wins {
    pub player: String,
    pub wins: u32,
}
