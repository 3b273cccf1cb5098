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

impl From<Content> for Layout {
    fn from(content: Content) -> Self {
        match content {
            Content::Labyrinth(labyrinth) => Self::Labyrinth(labyrinth),
            Content::Board(puzzle) => Self::Board(puzzle),
        }
    }
}
