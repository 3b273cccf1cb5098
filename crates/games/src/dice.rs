//! Chance that is the same on every machine and in every release.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// What a throw decides. Each gets dice of its own, so no throw depends on an earlier one.
#[derive(Clone, Copy, Debug)]
pub enum Throw {
    Occupant {
        cave: u64,
    },
    Fight {
        cave: u64,
        earlier_fights: u32,
    },
    NewBoard,
    NewLabyrinth,
    AtLevel(Level),
    // Those of Rivals.
    Site,
    Doors,
    Lot {
        round: u32,
    },
    Clash {
        round: u32,
        earlier_fights: usize,
    },
    ComputerOrder {
        round: u32,
        party: usize,
    },
    Playout,
    /// Who sits where in a round of a series, and the seed of each table.
    Tables,
    /// The seed of one game in a long run of them.
    Game {
        number: u32,
    },
    /// A computer's choice, in a game that it plays alone.
    Choice {
        earlier_moves: usize,
    },
}

pub struct Dice(ChaCha8Rng);

impl Seed {
    pub fn dice(self, throw: Throw) -> Dice {
        // Seeded games depend on these numbers, so never change one.
        let words = match throw {
            Throw::Occupant { cave } => [self.0, 1, cave, 0],
            Throw::Fight { cave, earlier_fights } => [self.0, 2, cave, earlier_fights.into()],
            Throw::NewBoard => [self.0, 3, 0, 0],
            Throw::NewLabyrinth => [self.0, 4, 0, 0],
            Throw::Site => [self.0, 5, 0, 0],
            Throw::Doors => [self.0, 6, 0, 0],
            Throw::Lot { round } => [self.0, 7, round.into(), 0],
            Throw::Clash { round, earlier_fights } => {
                [self.0, 8, round.into(), earlier_fights as u64]
            }
            Throw::ComputerOrder { round, party } => [self.0, 9, round.into(), party as u64],
            Throw::AtLevel(level) => [self.0, 10, level as u64, 0],
            Throw::Playout => [self.0, 11, 0, 0],
            Throw::Tables => [self.0, 12, 0, 0],
            Throw::Game { number } => [self.0, 13, number.into(), 0],
            Throw::Choice { earlier_moves } => [self.0, 14, earlier_moves as u64, 0],
        };
        let mut key = [0; 32];
        key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Dice(ChaCha8Rng::from_seed(key))
    }
}

impl Dice {
    /// A number in `0..sides`. Reduced here because `rand`'s ranges change between versions.
    pub fn roll(&mut self, sides: usize) -> usize {
        ((u128::from(self.0.next_u64()) * sides as u128) >> 64) as usize
    }

    pub fn among(&mut self, range: RangeInclusive<usize>) -> usize {
        *range.start() + self.roll(range.count())
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.roll(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(last + 1));
        }
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }
}
