//! Word that a race or a table is gathering.

use serde::Serialize;

use super::{Course, GameId};
use crate::games::Kind;
use crate::identity::Name;

/// Why someone is told of a gathering. Bots are sent these words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    /// They are in the lobby, and it is open to all.
    Opened,
    Invited,
    /// They played in the race or at the table that it repeats.
    Rematch,
    /// The owner of a race lets them in.
    Admitted,
}

/// A race or a table, as much as it takes to name it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Gathering {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub race: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Invitation {
    pub from: Name,
    pub occasion: Occasion,
    #[serde(flatten)]
    pub to: Gathering,
}

impl Gathering {
    pub(crate) fn table(game: GameId, course: &Course) -> Self {
        Self { game, kind: course.kind(), name: course.name.clone(), race: false }
    }

    pub(crate) fn race(game: GameId, course: &Course) -> Self {
        Self { race: true, ..Self::table(game, course) }
    }
}
