//! A first solution and a first lower bound, at once and for a board of any size.

use super::Solution;
use super::field::{Field, Stamp};

/// The most weight that one step takes off a board: 12 cells for a Bomb, or 9 for two steps.
const STEP: u32 = 36;
const SUBTRACTION: u32 = STEP / 12;
const HALVING: u32 = 2 * STEP / 9;

pub(super) fn sketch(field: &Field) -> Solution {
    if field.supers.is_empty() {
        return narrow(field);
    }
    let weights = Weights::up_to(field.values.iter().copied().max().unwrap_or(0));
    let mut values = field.values.clone();
    let mut moves = Vec::new();
    // Sweeping in reading order, with a threshold that falls, lays items side by side like tiles.
    for bar in (1..=STEP).rev() {
        loop {
            let played = moves.len();
            for stamp in field.supers.iter().chain(&field.bombs) {
                let least = bar * stamp.placement.item.cost();
                while weights.lifted(stamp, &values).is_some_and(|lifted| lifted >= least) {
                    stamp.strike(&mut values);
                    moves.push(stamp.placement);
                }
            }
            if moves.len() == played {
                break;
            }
        }
    }
    let weight: u32 = field.values.iter().map(|&value| weights.of(value)).sum();
    Solution::new(moves, weight.div_ceil(STEP))
}

/// A board too narrow for a SuperBomb takes only squares and single cells. No play has more
/// squares than the one that lays all it can from one end, so that one is the best.
fn narrow(field: &Field) -> Solution {
    let mut values = field.values.clone();
    let mut moves = Vec::new();
    for bomb in &field.bombs {
        while bomb.fits(&values) {
            bomb.strike(&mut values);
            moves.push(bomb.placement);
        }
    }
    let steps = moves.len() as u32;
    Solution::new(moves, steps)
}

/// For each value, its cheapest way to zero when it pays only its own share of each item.
struct Weights(Vec<u32>);

impl Weights {
    fn up_to(highest: u32) -> Self {
        let mut weights = vec![0];
        for value in 1..=highest as usize {
            weights.push((weights[value - 1] + SUBTRACTION).min(weights[value / 2] + HALVING));
        }
        Self(weights)
    }

    fn of(&self, value: u32) -> u32 {
        self.0[value as usize]
    }

    /// The weight that a stamp takes off `values`, if it takes none below zero.
    fn lifted(&self, stamp: &Stamp, values: &[u32]) -> Option<u32> {
        let lifted = stamp.hits.iter().map(|&hit| {
            let value = values[hit.cell];
            Some(self.of(value) - self.of(stamp.leaves(hit, value)?))
        });
        lifted.sum()
    }
}
