//! The chance that a quest delivers the code, found by playing it on many times as the advice says.
//!
//! It starts from a scene, which has no seed, so it cannot know the dice that are still to come.
//! It does know the caves that no one has seen yet, and so it knows more than a player.

use std::sync::Arc;

use super::state::Tally;
use super::trial::{Trial, percent};
use super::{Advice, Holder, Labyrinth, MemberId, Move, Quest, Scene, World, advise};
use crate::dice::Seed;

/// This many put a chance within 5 points of the truth, 19 times in 20.
const QUESTS: u64 = 400;
/// Where quests are long, fewer will do. With fewer than this, a figure would be mostly luck.
const MIN_QUESTS: u64 = 100;
const MAX_WORK: usize = 600_000;

/// In percent, and the same on every machine. It is 0 or 100 only once nothing is left to the dice.
/// `None` if quests here are too long to play enough of them.
pub fn chance(labyrinth: &Arc<Labyrinth>, scene: &Scene) -> Option<u8> {
    Forecast::new(labyrinth, scene).chance(None)
}

/// The computer's pick among `moves`: the advice if that is one of them, or else the likeliest to
/// deliver the code.
pub fn pick_among(labyrinth: &Arc<Labyrinth>, scene: &Scene, moves: &[Move]) -> Option<Advice> {
    if let Some(advice) = advise(scene).filter(|advice| moves.contains(&advice.mv)) {
        return Some(advice);
    }
    let mut forecast = Forecast::new(labyrinth, scene);
    let best = moves.iter().max_by_key(|mv| forecast.chance(Some(mv)))?;
    Some(Advice { mv: best.clone(), reason: "None of the others looks better.".into() })
}

/// What may come of one scene.
pub(super) struct Forecast<'a> {
    labyrinth: &'a Arc<Labyrinth>,
    scene: &'a Scene,
    /// What its chances have cost so far, in the units of a [`Trial`].
    pub work: usize,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(labyrinth: &'a Arc<Labyrinth>, scene: &'a Scene) -> Self {
        Self { labyrinth, scene, work: 0 }
    }

    /// The chance if `first` is the next move, before its dice are thrown. Every move is tried with
    /// the same dice, so that luck does not decide which looks better.
    pub(super) fn chance(&mut self, first: Option<&Move>) -> Option<u8> {
        let mut trial = Trial::new(self.labyrinth, MAX_WORK);
        if first.is_none()
            && let Some(delivered) = trial.foregone(&self.imagine(Seed(0)))
        {
            return Some(if delivered { 100 } else { 0 });
        }
        let first_seed = self.first_seed();
        let mut quests = 0;
        let mut wins = 0;
        while quests < QUESTS {
            let mut quest = self.imagine(Seed(first_seed.wrapping_add(quests)));
            if let Some(mv) = first {
                quest = quest.after(mv).ok()?;
            }
            let Some(delivered) = trial.delivers(quest) else { break };
            wins += u64::from(delivered);
            quests += 1;
        }
        self.work += trial.work;
        if quests < MIN_QUESTS {
            return None;
        }
        Some(percent(wins, quests).clamp(1, 99))
    }

    /// A hash of the creatures met so far. With the same dice for every scene, the error of one
    /// sample would be in all of a labyrinth's figures.
    fn first_seed(&self) -> u64 {
        let mut seed = QUESTS;
        for visit in &self.scene.visited {
            let power = visit.creature.map_or(0, |creature| creature.kind.power().unsigned_abs());
            seed = seed.wrapping_add(power.into()).wrapping_mul(QUESTS + 1);
        }
        seed
    }

    /// A quest that stands as the scene does, and has dice of its own.
    fn imagine(&self, seed: Seed) -> Quest {
        let scene = self.scene;
        let mut world = World::new(Arc::clone(self.labyrinth), seed);
        world.visited.clone_from(&scene.visited);
        world.safe = scene.safe;
        Quest {
            world,
            party: scene.members().copied().collect(),
            cave: scene.cave.unwrap_or(self.labyrinth.first().id),
            came_from: None,
            code: scene.code.unwrap_or(Holder::Member(MemberId::HOBBIT)),
            phase: scene.phase,
            tally: Tally::default(),
            summary: scene.summary.clone(),
            helped: false,
        }
    }
}
