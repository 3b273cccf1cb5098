//! Set All to Zero: bomb a board of numbers down to nothing.

mod attempt;
mod board;
mod coach;
mod computer;
mod event;
mod example;
mod game;
mod generator;
mod items;
mod moves;
mod plan;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub use attempt::LastAttempt;
pub(crate) use board::MAX_VALUE;
pub use board::{Board, Change, MAX_SIDE, Placement, Puzzle};
pub(crate) use coach::assess;
pub use coach::{Assessment, Hint, Reach, Review, Slip, hint, review};
pub use event::{Event, Outcome, Play};
pub use example::example;
pub(crate) use game::SPEC;
pub use generator::{MAX_STEPS, NoBoard, generate, generate_at};
pub use items::Item;
pub use moves::Move;
pub use plan::best_plan;
pub use rules::{Scene, Zero};
pub use solver::{Budget, Solution, solve};

/// What the solver may spend on one answer that someone is waiting for.
const SOLVER_WORK: u64 = 300 * Budget::MILLISECOND;
