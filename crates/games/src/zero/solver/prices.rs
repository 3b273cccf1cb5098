//! The bound that prunes the search: a price on each cell, such that no Bomb earns over one step.
//!
//! Whatever the prices, if no Bomb takes off more than a step's worth, then the worth of all that
//! is needed is a floor under the Bombs still to play. The prices are a feasible point of the cover
//! problem's linear dual, found by a few rounds of integer scaling.
//!
//! They also rank the SuperBombs, cut that list where even the best cannot pay for itself, and drop
//! every Bomb that earns too little for the steps that are left.

use super::field::Stamp;

/// One step, in the unit of prices. Every Bomb's size divides it, so even shares lose nothing.
const STEP: u32 = 27_720;

/// How often prices are raised. Each round gains less than the last.
const ROUNDS: usize = 3;

pub(super) struct Prices {
    /// What it is worth to take 1 off each cell.
    each: Vec<u32>,
    /// The worth of all that is needed.
    pub total: u64,
}

/// What `steps` Bombs can earn at most.
pub(super) fn max_gain(steps: u32) -> u64 {
    u64::from(steps) * u64::from(STEP)
}

impl Prices {
    /// Prices for taking `need` off the cells with `bombs`. They stay sound as needs fall.
    pub(super) fn new(need: &[u32], bombs: &[&Stamp]) -> Self {
        let mut prices = Self { each: vec![1; need.len()], total: 0 };
        let mut richest = vec![0; need.len()];
        for _ in 0..ROUNDS {
            richest.fill(1);
            for bomb in bombs {
                let earned = prices.earned(bomb, need);
                for hit in &bomb.hits {
                    richest[hit.cell] = richest[hit.cell].max(earned);
                }
            }
            // Scale each price until the richest Bomb over its cell earns one step.
            for (price, richest) in prices.each.iter_mut().zip(&richest) {
                *price = (*price * STEP / richest).min(STEP);
            }
        }
        let worths = need.iter().zip(&prices.each).map(|(need, price)| u64::from(need * price));
        prices.total = worths.sum();
        prices
    }

    /// The most that a Bomb can take off the total.
    pub(super) fn earned(&self, bomb: &Stamp, need: &[u32]) -> u32 {
        bomb.hits.iter().map(|hit| self.each[hit.cell] * hit.number.min(need[hit.cell])).sum()
    }

    /// What a SuperBomb takes off the total.
    pub(super) fn halved(&self, stamp: &Stamp, need: &[u32]) -> u64 {
        let worth = |cell: usize| u64::from(self.each[cell] * need[cell].div_ceil(2));
        stamp.hits.iter().map(|hit| worth(hit.cell)).sum()
    }
}
