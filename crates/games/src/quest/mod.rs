//! Fellowship of Code: carry the secret code through a labyrinth to Mount Api.

mod advice;
mod chance;
mod companions;
mod computer;
mod daily;
mod descent;
mod dig;
mod event;
mod fellowship;
mod game;
mod generator;
mod labyrinth;
mod moves;
mod plan;
mod review;
mod rules;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod trial;
pub mod vocabulary;
mod world;

pub use advice::{Advice, advise};
pub use chance::{chance, pick_among};
pub(crate) use companions::DEFAULT_COMPANIONS;
use companions::read_companions;
pub(crate) use daily::generate_daily;
pub use event::{Event, Fight, Outcome, Summary};
pub use fellowship::{DEADLY_DAMAGE, Folk, MAX_COMPANIONS, Member, MemberId};
pub(crate) use game::SPEC;
pub use generator::{MIN_GENERATED_CAVES, generate, generate_at};
pub use labyrinth::{Cave, CaveId, Direction, Exits, Labyrinth, MOUNT_API, Spot};
pub use moves::Move;
pub use plan::best_plan;
pub use review::{Better, Review, Step, review};
pub(crate) use rules::odds_by_power;
pub use rules::{LOSER_DAMAGE, WINNER_DAMAGE, odds};
pub use scene::Scene;
pub use state::{Holder, Quest};
pub use trial::{Sample, win_rate, with_hints};
pub use world::{Breed, Creature, OCCUPANT_SIDES, Visit, World};

pub const MAX_CAVES: usize = 10_000;
