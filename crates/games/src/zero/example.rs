//! The move that shows a beginner how to type one.

use super::{Budget, Placement, Puzzle, solve};

/// A real example gives a move away, so only a beginner's board gets one.
const MAX_TARGET: u32 = 4;
const MAX_CELLS: usize = 25;

/// The first move of a clear within the target, so that typing it costs nothing.
pub fn example(puzzle: &Puzzle) -> Option<Placement> {
    if puzzle.target > MAX_TARGET || puzzle.board.cells().len() > MAX_CELLS {
        return None;
    }
    let solution = solve(&puzzle.board, Budget::Work(Budget::MILLISECOND));
    if solution.steps <= puzzle.target { solution.moves.first().copied() } else { None }
}
