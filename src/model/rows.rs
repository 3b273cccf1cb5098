//! The rows of each list. Their fields are sent to bots as they are: add to them, and never rename one.

use serde::{Deserialize, Serialize};

use super::GameId;
use crate::files::Findings;
use crate::games::Kind;
use crate::games::zero::Assessment;
use crate::identity::Name;

/// A live game or race.
#[derive(Serialize)]
pub(crate) struct GameRow {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub players: Vec<Name>,
    pub watchers: usize,
    pub race: bool,
    /// It has not started, and has room.
    pub joinable: bool,
}

/// Someone who is connected.
#[derive(Serialize)]
pub(crate) struct PersonRow {
    pub name: Name,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub host: bool,
    /// `lobby`, `playing`, `watching` or `waiting`.
    pub doing: &'static str,
    pub game: Option<GameId>,
}

/// A labyrinth or a board, and how hard it is.
#[derive(Serialize)]
pub(crate) struct CourseRow {
    pub name: String,
    /// The account that handed it in, if it is a submission.
    pub owner: Option<Name>,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    /// Whether the viewer has won it, and their best score on it, ranked or not.
    pub won: bool,
    pub own_best: Option<u32>,
    pub playing: usize,
    /// The first few of those playing.
    pub players: Vec<Name>,
}

/// A submission is stored with this, as JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Difficulty {
    Labyrinth { caves: usize, win_rate: Option<u8> },
    Board { height: usize, width: usize, target: u32, best: u32, proven: bool },
}

impl From<&Findings> for Difficulty {
    fn from(findings: &Findings) -> Self {
        match *findings {
            Findings::Labyrinth { caves, win_rate, .. } => Self::Labyrinth { caves, win_rate },
            Findings::Board { height, width, target, fewest: Assessment { best, lower_bound } } => {
                Self::Board { height, width, target, best, proven: best == lower_bound }
            }
        }
    }
}

/// A game in a player's history.
#[derive(Serialize)]
pub(crate) struct HistoryRow {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub date: String,
    /// `None` while the game is unfinished.
    pub outcome: Option<String>,
    /// This player's, in a game of Rivals that was won.
    pub place: Option<u8>,
    pub score: Option<u32>,
    pub ranked: bool,
    pub shared: bool,
    pub race: Option<GameId>,
    pub private: bool,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Headcount {
    pub playing: usize,
    pub watching: usize,
}
