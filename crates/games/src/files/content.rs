//! The two things that a file can hold.

use std::sync::Arc;

use crate::Layout;
use crate::quest::Labyrinth;
use crate::zero::Puzzle;

#[derive(Clone, Debug)]
pub enum Content {
    Labyrinth(Arc<Labyrinth>),
    Board(Arc<Puzzle>),
}

impl Content {
    /// A board's cells, or the caves that a quest can reach.
    pub fn size(&self) -> usize {
        match self {
            Self::Labyrinth(labyrinth) => {
                labyrinth.caves().iter().filter(|cave| cave.reachable).count()
            }
            Self::Board(puzzle) => puzzle.board.cells().len(),
        }
    }
}

impl From<Content> for Layout {
    fn from(content: Content) -> Self {
        match content {
            Content::Labyrinth(labyrinth) => Self::Labyrinth(labyrinth),
            Content::Board(puzzle) => Self::Board(puzzle),
        }
    }
}
