//! A computer that plays a board alone.

use super::{Board, Budget, Change, Placement, SOLVER_WORK, solve};
use crate::dice::Dice;
use crate::level::Level;

/// `Easy` places any Bomb that does no harm, `Normal` the one that takes most, and `Hard` follows
/// the solver. `None` on a board that is clear.
pub(super) fn choose(board: &Board, level: Level, dice: &mut Dice) -> Option<Placement> {
    match level {
        Level::Easy => dice.pick(&harmless_bombs(board)).map(|(placement, _)| placement),
        Level::Normal => {
            let greediest = harmless_bombs(board).into_iter().max_by_key(|&(_, taken)| taken);
            greediest.map(|(placement, _)| placement)
        }
        Level::Hard => solve(board, Budget::Work(SOLVER_WORK)).moves.first().copied(),
    }
}

/// Each place where a Bomb leaves no cell below zero, and how much it takes off the board.
fn harmless_bombs(board: &Board) -> Vec<(Placement, i16)> {
    let mut found = Vec::new();
    for placement in board.placements().filter(|placement| !placement.item.is_super()) {
        if let Some(changes) = board.changes(placement)
            && changes.iter().all(|&Change(.., new)| new >= 0)
        {
            found.push((placement, changes.iter().map(|&Change(.., old, new)| old - new).sum()));
        }
    }
    found
}
