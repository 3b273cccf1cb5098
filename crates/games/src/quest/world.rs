//! The caves seen so far and the creatures in them, apart from any Fellowship.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CaveId, Exits, Labyrinth};
use crate::dice::{Seed, Throw};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Breed {
    Goblin,
    Orc,
    Troll,
}

impl Breed {
    pub const ALL: [Self; 3] = [Self::Goblin, Self::Orc, Self::Troll];

    pub fn power(self) -> i16 {
        match self {
            Self::Goblin => 3,
            Self::Orc => 5,
            Self::Troll => 9,
        }
    }

    /// `a goblin`, `an orc`.
    pub fn spoken(self) -> &'static str {
        match self {
            Self::Goblin => "a goblin",
            Self::Orc => "an orc",
            Self::Troll => "a troll",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    pub kind: Breed,
    pub damage: u8,
    pub alive: bool,
}

impl Creature {
    /// Who lives in a cave, in the game that has this seed.
    pub(crate) fn roll(seed: Seed, cave: CaveId) -> Option<Self> {
        let side = seed.dice(Throw::Occupant { cave: cave.0 }).roll(OCCUPANT_SIDES);
        Some(Self { kind: *Breed::ALL.get(side)?, damage: 0, alive: true })
    }
}

/// The die that fills a new cave has a side for each breed, and one for nobody.
pub const OCCUPANT_SIDES: usize = Breed::ALL.len() + 1;

/// A cave that has been entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub cave: CaveId,
    pub creature: Option<Creature>,
    pub exits: Exits,
    pub fights: u32,
}

impl Visit {
    pub fn living(&self) -> Option<Creature> {
        self.creature.filter(|creature| creature.alive)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub labyrinth: Arc<Labyrinth>,
    seed: Seed,
    /// In order of first visit.
    pub visited: Vec<Visit>,
    pub safe: bool,
}

impl World {
    pub fn new(labyrinth: Arc<Labyrinth>, seed: Seed) -> Self {
        Self { labyrinth, seed, visited: Vec::new(), safe: false }
    }

    pub fn visit(&self, cave: CaveId) -> Option<&Visit> {
        self.visited.iter().rfind(|visit| visit.cave == cave)
    }

    pub fn visit_mut(&mut self, cave: CaveId) -> Option<&mut Visit> {
        self.visited.iter_mut().rfind(|visit| visit.cave == cave)
    }

    pub fn discover(&mut self, cave: CaveId, creature: Option<Creature>) {
        self.visited.push(Visit { cave, creature, exits: self.labyrinth.exits(cave), fights: 0 });
    }

    /// Who a new cave gets.
    pub fn roll_occupant(&self, cave: CaveId) -> Option<Creature> {
        if self.safe { None } else { Creature::roll(self.seed, cave) }
    }

    /// The next fight's roll in a cave, from 0 to 99.
    pub(super) fn roll_fight(&self, cave: CaveId) -> u8 {
        let earlier_fights = self.visit(cave).map_or(0, |visit| visit.fights);
        self.seed.dice(Throw::Fight { cave: cave.0, earlier_fights }).roll(100) as u8
    }

    pub(super) fn dead(&self) -> impl Iterator<Item = (CaveId, Breed)> {
        self.visited.iter().filter_map(|visit| {
            visit.creature.filter(|creature| !creature.alive).map(|dead| (visit.cave, dead.kind))
        })
    }

    /// The breeds of which none has died yet.
    pub(super) fn left_to_kill(&self) -> Vec<Breed> {
        Breed::ALL.into_iter().filter(|&breed| self.dead().all(|(_, dead)| dead != breed)).collect()
    }
}
