//! What is settled when a game is made: its id, its course, its dice and its mode.

use std::sync::Arc;

use games::{Course, Seed};
use jiff::civil::Date;
use protocol::Refusal;

use crate::identity::secret;
use crate::ids::{AssignmentId, GameId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Solo,
    Shared,
    Race {
        race: GameId,
        round: u32,
    },
    Daily(Date),
    /// A game for one, which only its player and the hosts may see. It enters no scores.
    Homework(AssignmentId),
    /// A quest that someone has opened for its watchers to steer. It has no seats.
    Crowd,
    /// The same, opened by the server.
    House,
}

impl Mode {
    pub(crate) fn is_crowd(self) -> bool {
        matches!(self, Self::Crowd | Self::House)
    }

    pub(crate) fn race(self) -> Option<GameId> {
        if let Self::Race { race, .. } = self { Some(race) } else { None }
    }

    pub(crate) fn assignment(self) -> Option<AssignmentId> {
        if let Self::Homework(assignment) = self { Some(assignment) } else { None }
    }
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

impl Header {
    /// Whether it has a seat for each of several players. In a race, only a game against others has.
    pub(crate) fn is_shared(&self) -> bool {
        match self.mode {
            Mode::Race { .. } => !self.course.spec().is_scored(),
            mode => mode == Mode::Shared,
        }
    }
}

pub(crate) fn draw_seed() -> Result<Seed, Refusal> {
    secret::random().map(u64::from_le_bytes).map(Seed)
}

pub(crate) fn chosen_or_drawn(chosen: Option<u64>) -> Result<Seed, Refusal> {
    chosen.map_or_else(draw_seed, |number| Ok(Seed(number)))
}
