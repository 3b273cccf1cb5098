//! Set All to Zero: bomb a board of numbers down to nothing.

mod board;
mod event;
mod items;
mod moves;
mod rules;

pub(crate) use board::{Board, Change, Placement, Puzzle};
pub(crate) use event::{Event, Outcome, Play};
pub(crate) use items::Item;
pub(crate) use moves::Move;
pub(crate) use rules::{Scene, Zero};
