//! The server itself: what it calls itself, the ways into it, and how it is doing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Headcount;

/// What the first screen says of this server.
pub(crate) struct Banner {
    pub name: String,
    pub motd: String,
    /// Whether someone with no account may play and talk.
    pub guests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum WayIn {
    Telnet,
    Ssh,
    Web,
    Tls,
}

/// Whether the store takes writes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Storage {
    Ok,
    /// Moves are stored, but no new game is.
    NearlyFull,
    Failing,
}

/// What anyone may know of how the server is doing.
#[derive(Serialize)]
pub(crate) struct Status {
    pub name: String,
    pub version: &'static str,
    pub connections: usize,
    #[serde(flatten)]
    pub headcount: Headcount,
    pub uptime_seconds: u64,
    pub storage: Storage,
}

/// A number for each of a fixed set of words.
pub(crate) type Counts = BTreeMap<&'static str, u64>;

/// What a host may know. What is not of this moment is counted from the server's start.
#[derive(Serialize)]
pub(crate) struct Stats {
    #[serde(flatten)]
    pub status: Status,
    pub ways_in: Counts,
    pub arrivals: Counts,
    pub turned_away: Counts,
    pub live_games: usize,
    pub live_races: usize,
    pub finished: Counts,
    pub refusals: Counts,
    pub commits: u64,
    pub commit_seconds: f64,
    pub queue_depth: usize,
}

/// What a directory of telnet games is told.
pub(crate) struct MsspStatus {
    pub name: String,
    pub players: usize,
    /// In seconds since 1970.
    pub started: i64,
    pub website: Option<String>,
}
