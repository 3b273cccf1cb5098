//! Every game as plain data behind one trait, [`Game`], with their files, solver and generators.
//!
//! This crate has no socket, no database, no clock and no async code. The same seed and the same
//! moves give the same game on every machine and in every release. A bad move or a bad file is
//! refused, and never causes a panic.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod course;
mod declaration;
mod dice;
pub mod files;
mod game;
mod level;
mod lineup;
mod plan;
pub mod quest;
mod race_progress;
pub mod rivals;
pub mod words;
pub mod zero;

use std::sync::Arc;

use protocol::Kind;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use files::Content;
use quest::Labyrinth;
use zero::Puzzle;

pub use course::{Course, layout_json};
pub use declaration::{GameSpec, Role, Scoring, Turns};
pub use dice::{Dice, Seed, Throw};
pub use game::{Control, Finish, Finishes, Game, MAX_SEATS, Occupant, Progress, SeatState, Stop};
pub use level::Level;
pub use lineup::{Lineup, Side};
pub use plan::Plan;
pub use race_progress::RaceProgress;

pub fn spec(kind: Kind) -> &'static GameSpec {
    match kind {
        Kind::Quest => &quest::SPEC,
        Kind::Zero => &zero::SPEC,
        Kind::Rivals => &rivals::SPEC,
    }
}

/// The games that are played against a course.
pub fn scored_kinds() -> impl Iterator<Item = Kind> + Clone {
    Kind::iter().filter(|&kind| spec(kind).is_scored())
}

/// All that a game is played on. It is stored, so never rename a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Labyrinth(Arc<Labyrinth>),
    Board(Arc<Puzzle>),
    /// A labyrinth to play Rivals in. `None` has one drawn at the start.
    Rivals(Option<Arc<Labyrinth>>),
}

impl Layout {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Labyrinth(_) => Kind::Quest,
            Self::Board(_) => Kind::Zero,
            Self::Rivals(_) => Kind::Rivals,
        }
    }

    /// What a file would hold of it. `None` if it is yet to be drawn.
    pub fn content(&self) -> Option<Content> {
        match self {
            Self::Labyrinth(labyrinth) => Some(Content::Labyrinth(Arc::clone(labyrinth))),
            Self::Board(puzzle) => Some(Content::Board(Arc::clone(puzzle))),
            Self::Rivals(labyrinth) => labyrinth.clone().map(Content::Labyrinth),
        }
    }

    /// The numbers of parties that can meet on it, lowest first. A scored game has none.
    pub fn table_sizes(&self) -> Vec<usize> {
        match self {
            Self::Rivals(None) => rivals::PARTIES.collect(),
            Self::Rivals(Some(labyrinth)) => {
                rivals::suited_parties(labyrinth).into_iter().flatten().collect()
            }
            Self::Labyrinth(_) | Self::Board(_) => Vec::new(),
        }
    }

    /// A new one for a scored game. It is the same for one seed on every machine. The work is
    /// bounded, so a rare seed gives `None`.
    pub fn generate(kind: Kind, level: Level, seed: Seed) -> Option<Self> {
        match kind {
            Kind::Quest => quest::generate_at(level, None, seed).ok().map(Self::Labyrinth),
            Kind::Zero => zero::generate_at(level, seed).ok().map(Arc::new).map(Self::Board),
            Kind::Rivals => None,
        }
    }

    /// A day's game, and the seed of its dice. Anyone who knows `design` knows those too.
    pub fn generate_daily(kind: Kind, design: Seed) -> Option<(Self, Seed)> {
        if kind != Kind::Quest {
            return Some((Self::generate(kind, Level::Normal, design)?, Seed(0)));
        }
        let (labyrinth, seed) = quest::generate_daily(design)?;
        Some((Self::Labyrinth(labyrinth), seed))
    }

    /// For a game against others, on `content` or else on something new. The error says why
    /// `content` does not suit it.
    pub fn for_table(kind: Kind, content: Option<Content>) -> Result<Self, String> {
        match (kind, content) {
            (Kind::Rivals, None) => Ok(Self::Rivals(None)),
            (Kind::Rivals, Some(Content::Labyrinth(labyrinth))) => {
                rivals::suited_parties(&labyrinth).map_err(|why| why.to_string())?;
                Ok(Self::Rivals(Some(labyrinth)))
            }
            (Kind::Quest | Kind::Zero | Kind::Rivals, _) => {
                Err(format!("it is no {}", spec(kind).course_noun))
            }
        }
    }
}
