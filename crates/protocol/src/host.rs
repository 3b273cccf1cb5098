//! What a host is told of people, and of the server.

use std::collections::BTreeMap;
use std::net::IpAddr;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Whois {
    pub player: String,
    pub account: bool,
    pub host: bool,
    pub muted: bool,
    pub banned: bool,
    /// Latest first.
    pub earlier_names: Vec<String>,
    /// `null` for someone who has not been here lately.
    pub seen: Option<Seen>,
    /// The first few of the others who are connected from the same address.
    pub neighbours: Vec<String>,
    pub neighbours_total: usize,
}

/// A player's connection, or their last one.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema, TS)]
pub struct Seen {
    pub connected: bool,
    pub address: IpAddr,
    pub way_in: WayIn,
    /// Since it began or, if it has ended, since then.
    pub seconds: u64,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    JsonSchema,
    TS,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum WayIn {
    Telnet,
    Ssh,
    Web,
    Tls,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct BanRow {
    pub player: String,
    pub account: bool,
    pub address: Option<IpAddr>,
}

/// Whether the database takes writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum StorageHealth {
    Ok,
    /// Moves are stored, but no new game is.
    NearlyFull,
    Failing,
}

/// What anyone may know of how the server is doing.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ServerStatus {
    pub name: String,
    pub version: &'static str,
    pub connections: usize,
    pub playing: usize,
    pub watching: usize,
    pub uptime_seconds: u64,
    pub storage: StorageHealth,
}

/// A number for each of a fixed set of words.
pub type Counts = BTreeMap<&'static str, u64>;

/// The totals are counted from the server's start.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Stats {
    #[serde(flatten)]
    pub status: ServerStatus,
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
