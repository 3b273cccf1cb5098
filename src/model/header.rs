//! What is settled when a game is made: its id, its course, its dice and its mode.

use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use protocol::{Code, Refusal};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::games::dice::Seed;
use crate::games::{Kind, Layout, Level};
use crate::identity::secret;

/// Games and races share one sequence of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct GameId(pub i64);

/// Counts a game's events from 1.
pub(crate) type Seq = u32;

/// A labyrinth or a board with its name.
#[derive(Debug)]
pub(crate) struct Course {
    pub name: String,
    pub layout: Layout,
    /// Scores go by content, so an edited file starts afresh and a renamed one does not.
    pub digest: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Solo,
    Shared,
    Race { race: GameId, round: u32 },
    Daily(Date),
}

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub id: GameId,
    pub course: Arc<Course>,
    pub seed: Seed,
    pub mode: Mode,
    pub ranked: bool,
    /// One of its players was in private when it started, so it enters no scores.
    pub began_private: bool,
}

impl Course {
    pub(crate) fn new(name: impl Into<String>, layout: Layout) -> Arc<Self> {
        let digest = Sha256::digest(layout_json(&layout)).into();
        Arc::new(Self { name: name.into(), layout, digest })
    }

    /// One that was made for the occasion, and is on no list.
    pub(crate) fn one_off(level: Level, layout: Layout) -> Arc<Self> {
        let digest = Sha256::digest(layout_json(&layout)).into();
        Arc::new(Self { name: one_off_name(level, &digest), layout, digest })
    }

    pub(crate) fn one_off_level(&self) -> Option<Level> {
        let level = self.name.strip_prefix("new-")?.split('-').next()?.parse().ok()?;
        (self.name == one_off_name(level, &self.digest)).then_some(level)
    }

    /// A board that is cleared over its target has a score, but is not won.
    pub(crate) fn is_won_by(&self, score: Option<u32>) -> bool {
        score.is_some_and(|score| match &self.layout {
            Layout::Board(puzzle) => score <= puzzle.target,
            Layout::Labyrinth(_) | Layout::Rivals(_) => true,
        })
    }

    pub(crate) fn kind(&self) -> Kind {
        self.layout.kind()
    }
}

/// `new-hard-3f9a`. The tag tells one from the next, and says nothing of its seed.
fn one_off_name(level: Level, [high, low, ..]: &[u8; 32]) -> String {
    format!("new-{level}-{high:02x}{low:02x}")
}

pub(crate) fn layout_json(layout: &Layout) -> String {
    serde_json::to_string(layout).unwrap_or_default()
}

impl Header {
    /// Whether players are told that its ways south and east may be one-way.
    pub(crate) fn may_slope(&self) -> bool {
        matches!(self.mode, Mode::Daily(_))
            || self.course.one_off_level().is_some_and(|level| level != Level::Easy)
    }
}

impl GameId {
    pub(crate) fn not_open(self) -> Refusal {
        Code::NotOpen
            .because(format!("Game {self} is not looking for players."))
            .advise("'invite' gathers your own.")
    }

    pub(crate) fn closed(self) -> Refusal {
        Code::Blocked
            .because(format!("Game {self} is closed to you."))
            .advise("'games' lists others.")
    }

    pub(crate) fn not_live(self, is_over: bool) -> Refusal {
        if is_over {
            Code::NotFound
                .because(format!("Game {self} is over."))
                .advise(format!("'replay {self}' shows it."))
        } else {
            Code::NotFound
                .because(format!("Game {self} has been put aside."))
                .advise("'games' lists the live ones.")
        }
    }

    /// A private game gets the same answer as one that never was.
    pub(crate) fn not_found(self) -> Refusal {
        Code::NotFound
            .because(format!("There is no game {self} for you to see."))
            .advise("'games' lists live ones, and 'history' yours.")
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) fn draw_seed() -> Result<Seed, Refusal> {
    secret::random().map(u64::from_le_bytes).map(Seed)
}

pub(crate) fn chosen_or_drawn(chosen: Option<u64>) -> Result<Seed, Refusal> {
    chosen.map_or_else(draw_seed, |number| Ok(Seed(number)))
}
