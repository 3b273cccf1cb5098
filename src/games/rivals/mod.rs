//! Rivals: two to six Fellowships in one labyrinth, with one code. `docs/rivals.md` has the rules.

mod arena;
mod chart;
mod clash;
mod computer;
mod ending;
mod event;
mod game;
mod order;
mod party;
mod reading;
mod round;
mod scene;
mod state;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use arena::suited_parties;
pub(crate) use chart::{Chart, Unsuitable};
pub(crate) use clash::Clash;
pub(crate) use computer::Style;
pub(crate) use ending::{Outcome, Summary};
pub(crate) use event::Event;
pub(crate) use game::{Move, Rivals};
pub(crate) use order::{Order, Orders, Way};
pub(crate) use party::{Party, PartyId};
pub(crate) use scene::{Choice, Scene, SeenCave, SeenParty};

pub(crate) const MAX_PARTIES: usize = 6;
pub(crate) const PARTIES: RangeInclusive<usize> = 2..=MAX_PARTIES;
/// Computers bring a game up to this many, unless its owner asks for another number.
pub(crate) const DEFAULT_PARTIES: usize = 3;
pub(crate) const LAST_ROUND: u32 = 60;
