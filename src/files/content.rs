//! The two things that a file can hold.

use std::sync::Arc;

use crate::games::Layout;
use crate::games::quest::Labyrinth;
use crate::games::zero::Puzzle;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Labyrinth(Arc<Labyrinth>),
    Board(Arc<Puzzle>),
}

impl Content {
    /// `None` for a labyrinth that is yet to be drawn.
    pub(crate) fn of(layout: &Layout) -> Option<Self> {
        match layout {
            Layout::Labyrinth(labyrinth) => Some(Self::Labyrinth(Arc::clone(labyrinth))),
            Layout::Board(puzzle) => Some(Self::Board(Arc::clone(puzzle))),
            Layout::Rivals(labyrinth) => labyrinth.clone().map(Self::Labyrinth),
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
