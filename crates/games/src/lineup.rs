//! Who plays at a table that is dealt to its players, with no gathering.

use crate::level::Level;

/// One side for each party. The people come first, in the order of their seats.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup(pub Vec<Side>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    /// Which of the game's starting places it takes, counted from 0. No two take the same.
    pub start: usize,
    /// `None` for a person.
    pub computer: Option<Level>,
}

impl Lineup {
    /// Computers of one `level` bring the `people` up to so many `parties`.
    pub fn filled(people: usize, parties: usize, level: Level) -> Self {
        let side =
            |start| Side { start, computer: if start < people { None } else { Some(level) } };
        Self((0..parties).map(side).collect())
    }
}
