//! Rivals: two to six Fellowships in one labyrinth, with one code. `docs/rivals.md` has the rules.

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
mod site;
mod start;
mod state;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use chart::{Chart, Unsuitable};
pub use clash::Clash;
pub use computer::{Planner, Style};
pub use ending::{Outcome, Summary};
pub use event::{Entrant, Event};
pub(crate) use game::SPEC;
pub use game::{Move, Rivals};
pub use order::{Aim, Order, Orders, Step, Way};
pub use party::{Party, PartyId};
pub use scene::{Choice, Scene, SeenCave, SeenParty};
pub(crate) use site::suited_parties;

pub const MAX_PARTIES: usize = 6;
pub const PARTIES: RangeInclusive<usize> = 2..=MAX_PARTIES;
/// Computers bring a game up to this many, unless its owner asks for another number.
pub const DEFAULT_PARTIES: usize = 3;
const LAST_ROUND: u32 = 60;
