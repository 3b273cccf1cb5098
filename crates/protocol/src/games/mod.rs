//! The list of games, and the words that differ from one to the next.

mod quest;
mod rivals;
mod zero;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub use quest::*;
pub use rivals::*;
pub use zero::*;

// The store names a game by this same word, so never rename a variant.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    JsonSchema,
    TS,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Kind {
    Quest,
    Zero,
    Rivals,
}

/// The part of a scene that is the game's own.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GameState {
    Quest(Box<QuestState>),
    Zero(ZeroState),
    Rivals(RivalsState),
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(untagged)]
pub enum AnyEvent {
    Quest(QuestEvent),
    Zero(ZeroEvent),
    Rivals(RivalsEvent),
}

/// What a game is asking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    /// A shared game that is still gathering its players.
    Wait,
    Party,
    Fight,
    Way,
    Zero,
    Again,
    Order,
    Over,
}

/// What the next line is read as.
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
pub enum Prompt {
    Lobby,
    Party,
    Fight,
    Way,
    Zero,
    Again,
    Order,
    Watch,
    Wait,
    Replay,
    Password,
    File,
}

impl From<Phase> for Prompt {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Wait | Phase::Over => Self::Wait,
            Phase::Party => Self::Party,
            Phase::Fight => Self::Fight,
            Phase::Way => Self::Way,
            Phase::Zero => Self::Zero,
            Phase::Again => Self::Again,
            Phase::Order => Self::Order,
        }
    }
}
