//! Finds the fewest steps that clear a board, and proves that no fewer will do.
//!
//! A solution is always at hand. The search raises the lower bound one step at a time until the
//! two meet, or until it finds a clear at the bound.
//!
//! 1. `regions` splits off cells that no item can strike together. Their steps add up.
//! 2. `sketch` gives each region a greedy solution and a first lower bound, whatever the budget.
//! 3. `search` and `cover` look for a clear in exactly the lower bound, which rises if there is none.
//! 4. If a short try at that fails, `polish` shortens the solution, and then the proof goes on.
//!
//! The proof rests on one fact. A Bomb played after `k` halvings of a cell counts `2^k` times
//! against its starting value, and a cell with `h` halvings in all ends at zero when what is left
//! is at least 0 and below `2^h`. Four things keep the search small, and none can lose a solution:
//! SuperBombs are chosen in no order (`search`), prices bound both searches (`prices`), timing is
//! ignored at first (`cover`), and the order is settled lazily (`order`).
//!
//! The cost of a proof grows with the steps and with how much the items overlap, and not with the
//! board's size. It is within reach up to about 15 steps in a region. Even a 5x5 board of random
//! digits often takes over 20. On a large, dense board of small values the lower bound is weak, and
//! can be under half the steps. A board with a side of 1 or 2 takes no SuperBomb, so its proof is
//! immediate.

mod budget;
mod cover;
mod field;
mod order;
mod polish;
mod prices;
mod regions;
mod search;
mod sketch;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::{Board, Placement};
use field::Field;

pub use budget::Budget;
pub(super) use budget::{BudgetExhausted, Meter};

/// The work of a first try at a proof. Most boards made for people need no more.
const FIRST_TRY: u64 = 100 * Budget::MILLISECOND;

/// How many moves are played again at a time, from the first polish to the last.
const REACHES: RangeInclusive<usize> = 3..=10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// In the order to play them. Each one changes the board.
    pub moves: Vec<Placement>,
    pub steps: u32,
    /// No clear takes fewer steps than this.
    pub lower_bound: u32,
}

impl Solution {
    fn new(moves: Vec<Placement>, lower_bound: u32) -> Self {
        Self { steps: steps_of(&moves), moves, lower_bound }
    }

    pub fn proven(&self) -> bool {
        self.steps == self.lower_bound
    }
}

/// The best clear that `budget` can find, of a board with no value below zero.
pub fn solve(board: &Board, budget: Budget) -> Solution {
    match budget {
        Budget::Work(work) => solve_on(board, &mut Meter::new(work)),
        Budget::Until { stop, threads, progress } => {
            Solver::new(board, progress).run(&mut Meter { work: u64::MAX, stop, threads })
        }
    }
}

/// As [`solve`], for several boards that share one budget.
pub(super) fn solve_on(board: &Board, meter: &mut Meter) -> Solution {
    Solver::new(board, &|_, _| ()).run(meter)
}

/// Whether `board` can be cleared in `steps` with no SuperBomb.
pub(super) fn bombs_suffice(
    board: &Board,
    steps: u32,
    meter: &mut Meter,
) -> Result<bool, BudgetExhausted> {
    let field = Field { supers: Vec::new(), ..Field::new(board) };
    Ok(search::clear_within(&field, steps, meter)?.is_some())
}

pub(super) fn steps_of(moves: &[Placement]) -> u32 {
    moves.iter().map(|placement| placement.item.cost()).sum()
}

struct Solver<'a> {
    regions: Vec<Region>,
    progress: &'a dyn Fn(u32, u32),
}

struct Region {
    board: Board,
    field: Field,
    best: Solution,
}

impl Region {
    /// Roughly what its first solution cost, which counts when many boards share a budget.
    fn sketch_work(&self) -> usize {
        let Field { bombs, supers, .. } = &self.field;
        8 * self.board.cells().len() + 50 * (bombs.len() + supers.len()) + self.best.moves.len()
    }
}

impl<'a> Solver<'a> {
    fn new(board: &Board, progress: &'a dyn Fn(u32, u32)) -> Self {
        let region = |board| {
            let field = Field::new(&board);
            Region { best: sketch::sketch(&field), board, field }
        };
        let mut regions: Vec<_> = regions::regions(board).into_iter().map(region).collect();
        // The easiest first, so that a hard one cannot starve them.
        regions.sort_by_key(|region| region.best.steps);
        Self { regions, progress }
    }

    fn run(mut self, meter: &mut Meter) -> Solution {
        self.report();
        // Running out of budget ends a stage, and what it has found by then stands.
        let _ = meter.spend(self.regions.iter().map(Region::sketch_work).sum());
        let _ = meter.with_limit(FIRST_TRY.min(meter.work / 4), |meter| self.prove(meter));
        let _ = meter.with_limit(meter.work / 2, |meter| self.polish(meter));
        let _ = self.prove(meter);
        let (_, lower_bound) = self.totals();
        let moves = self.regions.into_iter().flat_map(|region| region.best.moves);
        Solution::new(moves.collect(), lower_bound)
    }

    fn prove(&mut self, meter: &mut Meter) -> Result<(), BudgetExhausted> {
        while let Some(Region { field, best, .. }) =
            self.regions.iter_mut().find(|region| !region.best.proven())
        {
            match search::clear_within(field, best.lower_bound, meter)? {
                Some(moves) => *best = Solution::new(moves, best.lower_bound),
                None => best.lower_bound += 1,
            }
            self.report();
        }
        Ok(())
    }

    fn polish(&mut self, meter: &mut Meter) -> Result<(), BudgetExhausted> {
        for reach in REACHES {
            loop {
                let before = self.totals();
                for region in &mut self.regions {
                    polish::polish(&region.board, &mut region.best, reach, meter)?;
                }
                if self.totals() == before {
                    break;
                }
                self.report();
            }
        }
        Ok(())
    }

    /// The steps and the lower bound of the whole board.
    fn totals(&self) -> (u32, u32) {
        let bests = self.regions.iter().map(|region| &region.best);
        bests.fold((0, 0), |(steps, bound), best| (steps + best.steps, bound + best.lower_bound))
    }

    fn report(&self) {
        let (steps, lower_bound) = self.totals();
        (self.progress)(steps, lower_bound);
    }
}
