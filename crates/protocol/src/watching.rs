//! What only watchers are told: the votes in a quest that they steer, and how likely it is to succeed.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// How the vote stands on the move that follows event `seq`. It comes after each scene of a crowd's
/// quest, in answer to a vote, and up to four times a second as the count changes.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Votes {
    pub game: i64,
    pub seq: u32,
    /// `null` if the vote has no time limit.
    pub seconds_left: Option<f64>,
    /// Most first.
    pub votes: Vec<VoteCount>,
    /// How many watchers have a vote, cast or not.
    pub voters: usize,
    /// The move that this watcher has voted for.
    pub own: Option<String>,
    /// It stays open even if all have voted, so that more can join.
    pub held: bool,
    /// This watcher is not one of the `voters`, until they vote.
    pub abstains: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct VoteCount {
    pub r#move: String,
    pub count: usize,
}

/// The chance that the code is delivered, as of event `seq`. A quest's watchers get it after a
/// scene, unless the server is too busy.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
pub struct Chance {
    pub game: i64,
    pub seq: u32,
    pub percent: u8,
    /// The points by which it has changed since this watcher was last told, if they are 15 or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub swing: Option<i16>,
}

/// What a finished quest owed to its choices, and what to its dice.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct QuestReview {
    pub game: i64,
    /// The chance before the first move, in percent.
    pub start: u8,
    /// The chance after each move.
    pub chances: Vec<u8>,
    /// Each move, as it is typed.
    pub moves: Vec<String>,
    /// The points that the choices gained against the computer's own, or lost.
    pub choices: i32,
    /// The points that the dice gave, or took.
    pub luck: i32,
    pub worst: Option<WorstChoice>,
    /// The findings, in sentences.
    pub findings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct WorstChoice {
    /// Counted from 1.
    pub r#move: usize,
    pub played: String,
    pub better: String,
    /// How many points of chance it cost.
    pub points: u8,
}
