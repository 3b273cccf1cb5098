//! Scores: which results count, the tables that they go in, and the daily games.
//!
//! Equal scores share a rank, so no one can take a place from another. A result is entered in the
//! transaction of the move that earned it. This never ranks a race, where ties go by time.

pub(crate) mod commands;
mod daily;
mod rules;
mod screens;
pub(crate) mod sql;

use std::sync::Arc;

pub(crate) use daily::Dailies;
pub(crate) use rules::{Verdict, is_ranked_now};
use serde::Serialize;

use crate::identity::Name;
use crate::model::{Course, GameId, Header, Mode, NameOwner};

/// Which scores are meant. A daily's are apart from those of any other game on the same course.
#[derive(Clone)]
pub(crate) struct ScoreTable {
    pub course: Arc<Course>,
    pub is_daily: bool,
}

/// A player's result in a table. Its fields are sent to bots as they are.
#[derive(Serialize)]
pub(crate) struct ScoreRow {
    pub rank: u32,
    pub player: Name,
    #[serde(rename = "account")]
    pub name_owner: NameOwner,
    pub score: u32,
    pub game: GameId,
    pub date: String,
}

/// How many players have reached one score. Its fields are sent to bots as they are.
#[derive(Serialize)]
pub(crate) struct SpreadRow {
    pub score: u32,
    pub players: u32,
}

/// Part of a table, as one player is shown it.
#[derive(Default)]
pub(crate) struct Scores {
    /// Best first.
    pub spread: Vec<SpreadRow>,
    pub rows: Vec<ScoreRow>,
    /// Wherever it stands.
    pub own: Option<ScoreRow>,
    /// How many of their own recent results did not count.
    pub unranked: u32,
}

impl ScoreTable {
    /// The table that a game's result belongs in.
    pub(crate) fn of(header: &Header) -> Self {
        Self { course: Arc::clone(&header.course), is_daily: matches!(header.mode, Mode::Daily(_)) }
    }
}
