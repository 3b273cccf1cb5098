//! Makes boards whose target is their proven fewest steps.
//!
//! A board grows by playing moves backwards. The solver is asked only for facts about it, never
//! for moves, so a faster solver makes the same board from the same seed.

use super::solver::{BudgetExhausted, Meter, bombs_suffice, solve_on};
use super::{Board, Budget, Item, MAX_SIDE, Puzzle};
use crate::dice::{Dice, Seed, Throw};
use crate::level::Level;

pub const MAX_STEPS: u32 = 30;

/// From this many steps up, the target must be out of reach without a SuperBomb.
const SUPER_BOMBS_MATTER: u32 = 5;

const MAX_ROUNDS: usize = 1_000;
const WORK: u64 = 20_000 * Budget::MILLISECOND;
/// Someone is waiting to play a board of a level, so a slow seed is given up for another.
const WORK_OF_A_TRY: u64 = 100 * Budget::MILLISECOND;
const MAX_TRIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoBoard {
    #[error("a board's sides are 1 to {MAX_SIDE}, such as 6x6")]
    Size,
    #[error("a new board takes 1 to {MAX_STEPS} steps")]
    Steps,
    #[error(
        "no board of that size could be proven to take that many steps: \
         try another seed, or fewer steps (up to 12 is quick at any size)"
    )]
    TooHard,
}

impl From<BudgetExhausted> for NoBoard {
    fn from(_: BudgetExhausted) -> Self {
        Self::TooHard
    }
}

/// A board that takes exactly `steps` at best, and is the same for one seed on every machine.
pub fn generate(height: usize, width: usize, steps: u32, seed: Seed) -> Result<Puzzle, NoBoard> {
    grow(height, width, steps, seed, WORK)
}

pub fn generate_at(level: Level, seed: Seed) -> Result<Puzzle, NoBoard> {
    let (side, steps) = match level {
        Level::Easy => (4, 4),
        Level::Normal => (5, 7),
        Level::Hard => (6, 10),
    };
    let mut dice = seed.dice(Throw::AtLevel(level));
    let grown = |_| grow(side, side, steps, dice.seed(), WORK_OF_A_TRY).ok();
    (0..MAX_TRIES).find_map(grown).ok_or(NoBoard::TooHard)
}

fn grow(height: usize, width: usize, steps: u32, seed: Seed, work: u64) -> Result<Puzzle, NoBoard> {
    if ![height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(NoBoard::Size);
    }
    if !(1..=MAX_STEPS).contains(&steps) {
        return Err(NoBoard::Steps);
    }
    let items = Item::all().filter(|item| item.side() <= height.min(width));
    let needs_super = steps >= SUPER_BOMBS_MATTER && items.clone().any(Item::is_super);
    let mut dice = seed.dice(Throw::NewBoard);
    let mut meter = Meter::new(work);

    let zeros = vec![vec![0; width]; height];
    let mut rows = zeros.clone();
    let mut fewest = 0;
    for _ in 0..MAX_ROUNDS {
        // A move taken back adds at most its cost to the fewest steps, so this cannot overshoot.
        let mut short = steps - fewest;
        while let Some(item) = pick(items.clone().filter(|item| item.cost() <= short), &mut dice) {
            take_back(item, &mut rows, &mut dice);
            short -= item.cost();
        }
        if let Ok(board) = Board::try_from(rows.clone()) {
            let solution = solve_on(&board, &mut meter);
            if !solution.proven() {
                return Err(NoBoard::TooHard);
            }
            fewest = solution.steps;
            if fewest < steps {
                continue;
            }
            if !(needs_super && bombs_suffice(&board, steps, &mut meter)?) {
                return Ok(Puzzle { board, target: steps });
            }
        }
        // Its values have grown too large, or it needs no SuperBomb, so begin again.
        rows.clone_from(&zeros);
        fewest = 0;
    }
    Err(NoBoard::TooHard)
}

fn pick(items: impl Iterator<Item = Item>, dice: &mut Dice) -> Option<Item> {
    dice.pick(&Vec::from_iter(items))
}

/// Turns `rows` into a board that `item`, played somewhere, turns back into `rows`.
fn take_back(item: Item, rows: &mut [Vec<i16>], dice: &mut Dice) {
    let top = dice.roll(rows.len() + 1 - item.side());
    let left = dice.roll(rows[top].len() + 1 - item.side());
    for (down, across, number) in item.cells() {
        let value = &mut rows[top + down][left + across];
        *value = if item.is_super() {
            value.saturating_mul(number).saturating_add(dice.roll(2) as i16)
        } else {
            value.saturating_add(number)
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zero::solve;
    use crate::zero::tests::board;

    #[test]
    fn a_seed_gives_the_same_board_in_every_release() {
        let pinned = board("0 0 1 1 0 / 0 0 3 1 2 / 2 2 4 3 0 / 2 1 3 1 2 / 2 2 1 0 0");
        assert_eq!(generate(5, 5, 7, Seed(500)), Ok(Puzzle { board: pinned, target: 7 }));
    }

    #[test]
    fn the_target_is_the_fewest_steps_at_any_size() {
        for (height, width, steps) in [(1, 1, 30), (2, 7, 9), (3, 3, 1), (6, 4, 8), (32, 32, 12)] {
            let Puzzle { board, target } = generate(height, width, steps, Seed(100)).unwrap();
            let solution = solve(&board, Budget::Work(WORK));
            assert_eq!((board.height(), board.width()), (height, width));
            assert_eq!((target, solution.steps, solution.proven()), (steps, steps, true));
        }
    }

    #[test]
    fn a_daily_board_always_comes_and_needs_a_super_bomb() {
        for seed in 100..140 {
            let board = generate(5, 5, 7, Seed(seed)).unwrap().board;
            assert!(solve(&board, Budget::Work(WORK)).moves.iter().any(|mv| mv.item.is_super()));
        }
    }

    #[test]
    fn sizes_and_steps_out_of_range_are_refused() {
        assert_eq!(generate(0, 5, 7, Seed(100)), Err(NoBoard::Size));
        assert_eq!(generate(5, 33, 7, Seed(100)), Err(NoBoard::Size));
        assert_eq!(generate(5, 5, 0, Seed(100)), Err(NoBoard::Steps));
        assert_eq!(generate(5, 5, 31, Seed(100)), Err(NoBoard::Steps));
    }
}
