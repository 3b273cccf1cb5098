//! The day's labyrinth. Everyone meets the same dice in it, so those are picked too: the danger must
//! last to the end.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Breed, CaveId, Creature, Labyrinth, Move, Quest, advise, generate_at};
use crate::dice::{Seed, Throw};
use crate::game::Game;
use crate::level::Level;

const CAVES: RangeInclusive<usize> = 14..=16;
/// The most moves that may be left once there is nothing more to fight.
const MAX_TAIL: u32 = 4;
/// Far more than any labyrinth needs: it only keeps the search bounded.
const MAX_DRAWS: usize = 5_000;
/// Dice that take more hints than this are passed over.
const MAX_HINTS: usize = 200;

/// A labyrinth, and the seed of its game.
pub(crate) fn generate_daily(design: Seed) -> Option<(Arc<Labyrinth>, Seed)> {
    let dice = &mut design.dice(Throw::NewLabyrinth);
    let labyrinth = generate_at(Level::Normal, Some(dice.among(CAVES)), design).ok()?;
    let is_far =
        |&cave: &CaveId| labyrinth.moves_to_api(cave).is_some_and(|moves| moves > MAX_TAIL);
    let far_caves = Vec::from_iter(labyrinth.caves().iter().map(|cave| cave.id).filter(is_far));
    let seed = (0..MAX_DRAWS).map(|_| dice.seed()).find(|&seed| {
        !can_turn_safe_in(&far_caves, seed)
            && tail_with_hints(&labyrinth, seed).is_some_and(|moves| moves <= MAX_TAIL)
    })?;
    Some((labyrinth, seed))
}

fn can_turn_safe_in(caves: &[CaveId], seed: Seed) -> bool {
    let creatures = Vec::from_iter(caves.iter().filter_map(|&cave| Creature::roll(seed, cave)));
    Breed::ALL.iter().all(|&breed| creatures.iter().any(|creature| creature.kind == breed))
}

/// The moves after the last fight, for a party that follows the hints. `None` if it fails.
fn tail_with_hints(labyrinth: &Arc<Labyrinth>, seed: Seed) -> Option<u32> {
    let mut quest = Quest::new(Arc::clone(labyrinth), seed);
    let mut last_fight = 0;
    for _ in 0..MAX_HINTS {
        let Some(advice) = advise(&quest.scene(&[])) else { break };
        if matches!(advice.mv, Move::Fight { .. }) {
            last_fight = quest.tally.moves;
        }
        quest = quest.after(&advice.mv).ok()?;
    }
    Some(quest.progress().score? - last_fight)
}
