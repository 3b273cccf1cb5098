//! What the solver can tell a player: the next move, the move that went wrong, and how hard a
//! board is. Each answer is bounded by work, so it is the same on every machine.

use std::collections::VecDeque;

use super::solver::{Meter, solve_on, steps_of};
use super::{Board, Budget, Placement, Puzzle, solve};

const WORK: u64 = 400 * Budget::MILLISECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub placement: Placement,
    /// The steps of the best finish found, counting those already taken.
    pub best: u32,
    pub reach: Reach,
}

/// Whether the target can still be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Within,
    /// Proven to be out of reach.
    Beyond,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Review {
    /// The fewest steps known to clear the board from its start.
    pub fewest: u32,
    /// Whether the whole review is proven. If it is not, no move is blamed.
    pub proven: bool,
    pub slip: Option<Slip>,
}

/// The first move that gave away the best result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slip {
    /// Which move it was, counting from 0.
    pub index: usize,
    pub before: Board,
    pub played: Placement,
    pub better: Placement,
    /// The best total still within reach after it, or `None` if it lost the game.
    pub best_after: Option<u32>,
}

/// A board's fewest steps lie in `lower_bound..=best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub best: u32,
    pub lower_bound: u32,
}

/// The first move of the best finish found, `steps` into a game. A clear or ruined board has none.
pub(crate) fn hint(board: &Board, steps: u32, target: u32) -> Option<Hint> {
    if board.is_ruined() {
        return None;
    }
    let finish = solve(board, Budget::Work(WORK));
    let best = steps.saturating_add(finish.steps);
    let reach = if best <= target {
        Reach::Within
    } else if steps.saturating_add(finish.lower_bound) > target {
        Reach::Beyond
    } else {
        Reach::Unknown
    };
    Some(Hint { placement: *finish.moves.first()?, best, reach })
}

/// Judges one attempt: the `moves` played from `start`, without any that were taken back.
pub(crate) fn review(start: &Board, moves: &[Placement]) -> Review {
    let mut meter = Meter::new(WORK);
    let opening = solve_on(start, &mut meter);
    let own = clear_steps(start, moves);
    let fewest = own.map_or(opening.steps, |own| own.min(opening.steps));
    let unproven = Review { fewest, proven: false, slip: None };
    let flawless = Review { fewest, proven: true, slip: None };
    if own == Some(opening.lower_bound) {
        return flawless;
    } else if !opening.proven() {
        return unproven;
    }

    // `plan` always finishes `board` in a total of `fewest` steps.
    let (mut board, mut steps, mut plan) = (start.clone(), 0, VecDeque::from(opening.moves));
    for (index, &played) in moves.iter().enumerate() {
        let (Some(better), Some(after)) = (plan.pop_front(), board.after(played)) else { break };
        steps += played.item.cost();
        if played != better {
            let best_after = if after.is_ruined() {
                None
            } else {
                let finish = solve_on(&after, &mut meter);
                if !finish.proven() || meter.is_spent() {
                    return unproven;
                }
                plan = finish.moves.into();
                Some(steps + finish.steps)
            };
            if best_after != Some(fewest) {
                let slip = Slip { index, before: board, played, better, best_after };
                return Review { slip: Some(slip), ..flawless };
            }
        }
        board = after;
    }
    flawless
}

/// The steps that `moves` take, if they clear the board.
fn clear_steps(start: &Board, moves: &[Placement]) -> Option<u32> {
    let end = moves.iter().try_fold(start.clone(), |board, &placement| board.after(placement))?;
    end.is_clear().then(|| steps_of(moves))
}

pub(crate) fn assess(puzzle: &Puzzle) -> Assessment {
    let solution = solve(&puzzle.board, Budget::Work(WORK));
    Assessment { best: solution.steps, lower_bound: solution.lower_bound }
}
