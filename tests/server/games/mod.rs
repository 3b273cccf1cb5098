//! Playing the quest and the puzzle, alone and together.

pub(crate) mod coaching;
mod fellowships;
mod novelty;
mod onward;
mod places;
mod playing;
