//! Who and what is on the server now.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{Kind, is_false};

/// A live game or race.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct GameRow {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    pub players: Vec<String>,
    pub watchers: usize,
    pub race: bool,
    /// It has not started, and has room.
    pub joinable: bool,
    /// Its watchers steer it by their votes.
    #[serde(default, skip_serializing_if = "is_false")]
    pub crowd: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub house: bool,
}

/// A finished game that is worth seeing.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RecentRow {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    /// Who played it, in words.
    pub who: String,
    /// How it ended, in words.
    pub result: String,
}

/// Someone who is connected.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PersonRow {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_false")]
    pub host: bool,
    pub doing: Doing,
    pub game: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Doing {
    Lobby,
    Playing,
    Watching,
    Waiting,
}

/// A race or a table that can be joined.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Gathering {
    pub game: i64,
    pub kind: Kind,
    pub name: String,
    pub race: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Invitation {
    pub from: String,
    pub occasion: Occasion,
    #[serde(flatten)]
    pub to: Gathering,
}

/// Why someone is told of a gathering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// They are in the lobby, and it is open to all.
    Opened,
    Invited,
    /// They played in the race or at the table that it repeats.
    Rematch,
    /// The owner of a race lets them in.
    Admitted,
    /// They have a seat at a table that has started without them.
    Started,
}
