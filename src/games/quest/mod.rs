//! Fellowship of Code: carry the secret code through a labyrinth to Mount Api.

mod advice;
mod descent;
mod dig;
mod event;
mod fellowship;
mod generator;
mod labyrinth;
mod moves;
mod rules;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod trial;
mod turns;
pub(crate) mod vocabulary;
mod world;

pub(crate) use advice::{Advice, advise};
pub(crate) use event::{Event, Fight, Outcome, Summary};
pub(crate) use fellowship::{DEADLY_DAMAGE, Folk, MAX_COMPANIONS, Member, MemberId};
pub(crate) use generator::{MIN_GENERATED_CAVES, generate, generate_at};
pub(crate) use labyrinth::{CaveId, Direction, Exits, Labyrinth, MOUNT_API, Spot};
pub(crate) use moves::{DEFAULT_COMPANIONS, Move, read_companions};
pub(crate) use rules::{LOSER_DAMAGE, WINNER_DAMAGE, odds, odds_by_power};
pub(crate) use sight::Scene;
pub(crate) use state::{Holder, Quest};
pub(crate) use trial::win_rate;
pub(crate) use turns::{SeatState, Turns, shared_party};
pub(crate) use world::{Breed, Creature, Visit, World};

pub(crate) const MAX_CAVES: usize = 10_000;
