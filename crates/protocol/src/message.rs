//! The six types of object that the server sends.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{AnyEvent, ErrorMessage, Folk, GameState, Info, Phase, Prompt, is_false};

/// One line of JSON. A later release may add fields and words, and takes none away, so pass over
/// those that you do not know.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Message {
    #[serde(flatten)]
    pub body: Body,
    /// It is no part of the answer to your line, whether it comes between replies or within one.
    #[serde(default, skip_serializing_if = "is_false")]
    pub news: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Body {
    Info(Info),
    Scene(Scene),
    Event(GameEvent),
    Error(ErrorMessage),
    Chat(Chat),
    Prompt(PromptMessage),
}

/// All that may be seen of a game. One follows the events of every move, and is also sent on
/// `look`, and when you start, watch, join or resume a game. Players and watchers get the same one.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Scene {
    pub game: i64,
    /// Of its labyrinth or board.
    pub name: String,
    pub players: Vec<String>,
    /// The players who may move now. While a table gathers, those who may `start`. In Rivals, those
    /// still awaited, and a new scene comes whenever that changes.
    pub turn: Vec<String>,
    /// The last event that the scene includes, or 0.
    pub seq: u32,
    pub phase: Phase,
    /// In a live game that is played in rounds, as of sending. `null` while its clock is stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub seconds_left: Option<Option<f64>>,
    /// In a live game that is played in rounds. `null` if they have no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub round_seconds: Option<Option<f64>>,
    /// Whether the game, or in a daily this try, can still enter the scores.
    pub ranked: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub daily: bool,
    /// The id of the assignment that it is played for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub assignment: Option<i64>,
    /// Its watchers steer it by their votes, and it has no players.
    #[serde(default, skip_serializing_if = "is_false")]
    pub crowd: bool,
    /// It is the house's own, and so has `crowd` too.
    #[serde(default, skip_serializing_if = "is_false")]
    pub house: bool,
    /// The id of the race that it is part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub race: Option<i64>,
    /// In a shared game that is not over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Seat>,
    /// In a shared Fellowship: each move that only one player may make now, with their name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub reserved: BTreeMap<String, String>,
    #[serde(flatten)]
    pub state: GameState,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Seat {
    pub player: String,
    /// In a Fellowship.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub folk: Option<Folk>,
    /// In Rivals.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub party: Option<char>,
    pub present: bool,
}

/// One result of a move.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct GameEvent {
    pub game: i64,
    /// Counts a game's events from 1.
    pub seq: u32,
    #[serde(flatten)]
    pub event: AnyEvent,
    /// Who made the move, if a player did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub player: Option<String>,
    pub text: String,
}

/// A line of talk.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Chat {
    pub from: String,
    /// The speaker is a host.
    #[serde(default, skip_serializing_if = "is_false")]
    pub host: bool,
    pub channel: Channel,
    /// In a `tell`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub to: Option<String>,
    /// In a `tellall`: its game or race, where the hearer may no longer be.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub game: Option<i64>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS, Hash, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Channel {
    Lobby,
    Table,
    Watchers,
    Cheer,
    Tell,
    Host,
}

/// Ends the answer to a line. Every line gets exactly one, except `quit`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct PromptMessage {
    pub prompt: Prompt,
    pub place: Place,
}

/// Where a connection is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Place {
    pub at: PlaceKind,
    /// Of the game or the race. `null` in the lobby, and while waiting for a game to watch.
    pub id: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlaceKind {
    Lobby,
    Game,
    Race,
    Watch,
    Replay,
}
