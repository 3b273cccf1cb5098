//! Shortens a solution that is too long to prove, one neighbourhood at a time.
//!
//! Leaving moves out only leaves values higher, so the other moves stay legal. What they leave
//! standing is a small board, which the exact search can clear afresh. This runs on one thread.

use super::field::Field;
use super::search::clear_within;
use super::{Budget, BudgetExhausted, Meter, Solution, steps_of};
use crate::zero::{Board, Placement};

/// The most work for one neighbourhood.
const MAX_WORK: u64 = 5 * Budget::MILLISECOND;

/// Plays the `reach` moves nearest to each cell again, as well as they can be played.
pub(super) fn polish(
    board: &Board,
    best: &mut Solution,
    reach: usize,
    meter: &mut Meter,
) -> Result<(), BudgetExhausted> {
    // A neighbourhood of most of the moves is the whole problem over again.
    if best.proven() || best.moves.len() < 2 * reach {
        return Ok(());
    }
    for cell in (0..board.cells().len()).filter(|&cell| board.cells()[cell] > 0) {
        meter.spend(4 * best.moves.len() + 8 * board.cells().len())?;
        let centre = (cell / board.width(), cell % board.width());
        let mut moves = without_nearest(&best.moves, centre, reach);
        let mut standing = board.clone();
        for &placement in &moves {
            standing.change(&standing.changes(placement).unwrap_or_default());
        }
        let field = Field::new(&standing);
        let freed = best.steps - steps_of(&moves);
        let replayed = meter.with_limit(MAX_WORK, |meter| {
            (0..=freed).find_map(|steps| clear_within(&field, steps, meter).transpose())
        });
        // A clear of the same length is taken too: it gives the next neighbourhood a new start.
        if let Some(Ok(ending)) = replayed {
            moves.extend(ending);
            *best = Solution::new(moves, best.lower_bound);
        }
    }
    Ok(())
}

fn without_nearest(
    moves: &[Placement],
    (row, col): (usize, usize),
    count: usize,
) -> Vec<Placement> {
    // In half cells, since the middle of an even item lies between two.
    let distance = |placement: Placement| {
        let along = |corner: u8, centre: usize| {
            (2 * usize::from(corner) + placement.item.side() - 1).abs_diff(2 * centre).pow(2)
        };
        along(placement.row, row) + along(placement.col, col)
    };
    let mut ranked: Vec<_> = moves.iter().copied().map(distance).zip(0..).collect();
    if count >= ranked.len() {
        return Vec::new();
    }
    let (_, &mut nearest_kept, _) = ranked.select_nth_unstable(count);
    let kept = moves.iter().zip(0..).filter(|&(&mv, i)| (distance(mv), i) >= nearest_kept);
    kept.map(|(&mv, _)| mv).collect()
}
