//! Set All to Zero: bomb a board of numbers down to nothing.

mod attempt;
mod board;
mod coach;
mod event;
mod example;
mod generator;
mod items;
mod moves;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use attempt::LastAttempt;
pub(crate) use board::{Board, Change, MAX_SIDE, MAX_VALUE, Placement, Puzzle};
pub(crate) use coach::{Assessment, Hint, Reach, Review, Slip, assess, hint, review};
pub(crate) use event::{Event, Outcome, Play};
pub(crate) use example::example;
pub(crate) use generator::{MAX_STEPS, NoBoard, generate, generate_at};
pub(crate) use items::Item;
pub(crate) use moves::Move;
pub(crate) use rules::{Scene, Zero};
pub(crate) use solver::{Budget, Solution, solve};
