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
pub use board::{Board, Change, MAX_SIDE, MAX_VALUE, Placement, Puzzle};
pub use coach::{Assessment, Hint, Reach, Review, Slip, assess, hint, review};
pub use event::{Event, Outcome, Play};
pub use example::example;
pub(crate) use game::SPEC;
pub use generator::{MAX_STEPS, NoBoard, generate, generate_at};
pub use items::Item;
pub use moves::Move;
pub use plan::best_plan;
pub use rules::{Scene, Zero};
pub use solver::{Budget, Solution, solve};
