//! What the solver can tell a player: the next move, the move that went wrong, and how hard a
//! board is. Each answer is bounded by work, so it is the same on every machine.

use std::collections::VecDeque;

use super::solver::{Meter, solve_on, steps_of};
use super::{Board, Budget, Placement, Puzzle, SOLVER_WORK, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub placement: Placement,
    /// The steps of the best finish found, counting those already taken.
    pub best: u32,
    pub reach: Reach,
}

/// Whether the target can still be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Within,
    /// Proven to be out of reach.
    Beyond,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The fewest steps known to clear the board from its start.
    pub fewest: u32,
    /// Whether the whole review is proven. If it is not, no move is blamed.
    pub proven: bool,
    pub slip: Option<Slip>,
}

/// The first move that gave away the best result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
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
pub struct Assessment {
    pub best: u32,
    pub lower_bound: u32,
}

/// The first move of the best finish found, `steps` into a game. A clear or ruined board has none.
pub fn hint(board: &Board, steps: u32, target: u32) -> Option<Hint> {
    hint_on(board, steps, target, &mut Meter::new(SOLVER_WORK))
}

fn hint_on(board: &Board, steps: u32, target: u32, meter: &mut Meter) -> Option<Hint> {
    if board.is_ruined() {
        return None;
    }
    let finish = solve_on(board, meter);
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
pub fn review(start: &Board, moves: &[Placement]) -> Review {
    review_on(start, moves, &mut Meter::new(SOLVER_WORK))
}

fn review_on(start: &Board, moves: &[Placement], meter: &mut Meter) -> Review {
    let opening = solve_on(start, meter);
    let own = clear_steps(start, moves);
    let fewest = own.map_or(opening.steps, |own| own.min(opening.steps));
    let unproven = Review { fewest, proven: false, slip: None };
    let flawless = Review { fewest, proven: true, slip: None };
    if own == Some(opening.lower_bound) {
        return flawless;
    }
    if !opening.proven() {
        return unproven;
    }

    // `plan` always finishes `board` in a total of `fewest` steps.
    let mut board = start.clone();
    let mut steps = 0;
    let mut plan = VecDeque::from(opening.moves);
    for (index, &played) in moves.iter().enumerate() {
        let (Some(better), Some(after)) = (plan.pop_front(), board.after(played)) else { break };
        steps += played.item.cost();
        if played != better {
            let best_after = if after.is_ruined() {
                None
            } else {
                let finish = solve_on(&after, meter);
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
    if end.is_clear() { Some(steps_of(moves)) } else { None }
}

pub(crate) fn assess(puzzle: &Puzzle) -> Assessment {
    let solution = solve(&puzzle.board, Budget::Work(SOLVER_WORK));
    Assessment { best: solution.steps, lower_bound: solution.lower_bound }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::Layout;
    use crate::zero::tests::{GAME01, board, placement};
    use protocol::Kind;

    fn built_in_boards() -> Vec<Puzzle> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../boards");
        let load = |path: &Path| match crate::files::load(path, Some(Kind::Zero))
            .unwrap()
            .content
            .into()
        {
            Layout::Board(puzzle) => Puzzle::clone(&puzzle),
            _ => unreachable!(),
        };
        let boards = Vec::from_iter(folder.read_dir().unwrap().map(|f| load(&f.unwrap().path())));
        assert!(boards.len() >= 8);
        boards
    }

    /// Cannot be proven without a search.
    const KNOTTY: &str = "3 1 4 1 5 / 9 2 6 5 3 / 5 8 9 7 9 / 3 2 3 8 4";

    fn reviewed(rows: &str, lines: &[&str]) -> Review {
        review(&board(rows), &Vec::from_iter(lines.iter().copied().map(placement)))
    }

    #[test]
    fn every_built_in_target_is_the_proven_fewest_steps() {
        for puzzle in built_in_boards() {
            let proven = Assessment { best: puzzle.target, lower_bound: puzzle.target };
            assert_eq!(assess(&puzzle), proven);
        }
    }

    #[test]
    fn hints_alone_win_every_built_in_board() {
        for Puzzle { mut board, target } in built_in_boards() {
            let mut steps = 0;
            while let Some(Hint { placement, best, reach }) = hint(&board, steps, target) {
                assert_eq!((best, reach), (target, Reach::Within));
                board = board.after(placement).unwrap();
                steps += placement.item.cost();
            }
            assert!(board.is_clear());
            assert_eq!(steps, target);
        }
    }

    #[test]
    fn a_hint_says_when_the_target_is_out_of_reach() {
        let hint = hint(&board(GAME01), 1, 4).unwrap();
        assert_eq!((hint.best, hint.reach), (5, Reach::Beyond));
    }

    #[test]
    fn a_clear_or_ruined_board_gets_no_hint() {
        assert_eq!(hint(&board("0 0"), 3, 9), None);
        assert_eq!(hint(&board("0 1").after(placement("5 0 0")).unwrap(), 1, 9), None);
    }

    #[test]
    fn a_best_play_in_any_order_has_no_slip() {
        let flawless = Review { fewest: 3, proven: true, slip: None };
        assert_eq!(reviewed("2 1", &["5 0 0", "5 0 1", "5 0 0"]), flawless);
        assert_eq!(reviewed("2 1", &["5 0 1"]), flawless);
        assert_eq!(reviewed("2 1", &[]), flawless);
    }

    #[test]
    fn a_review_finds_the_first_slip_and_a_better_move() {
        let review = reviewed(GAME01, &["0 0 0", "1 2 2", "5 2 3", "5 0 0"]);
        assert_eq!((review.fewest, review.proven), (4, true));
        let slip = review.slip.unwrap();
        assert_eq!((slip.index, slip.played), (1, placement("1 2 2")));
        assert_eq!(slip.before, board(GAME01).after(placement("0 0 0")).unwrap());
        assert_eq!(slip.best_after, Some(5));
        assert!([placement("6 2 2"), placement("7 2 2")].contains(&slip.better));
    }

    #[test]
    fn a_move_that_loses_the_game_is_a_slip() {
        let slip = reviewed(GAME01, &["0 0 0", "5 0 0"]).slip.unwrap();
        assert_eq!((slip.index, slip.best_after), (1, None));
    }

    #[test]
    fn no_move_is_blamed_without_proof() {
        let review = review_on(&board(KNOTTY), &[placement("5 0 0"); 3], &mut Meter::new(0));
        assert_eq!((review.proven, review.slip), (false, None));
    }

    #[test]
    fn hints_without_proof_say_so_and_still_finish() {
        let hurried = |board: &Board| hint_on(board, 0, 12, &mut Meter::new(0));
        assert_eq!(hurried(&board(KNOTTY)).unwrap().reach, Reach::Unknown);
        let next = |board: &Board| board.after(hurried(board)?.placement);
        let end = std::iter::successors(Some(board(KNOTTY)), next).take(100).last();
        assert!(end.unwrap().is_clear());
    }
}
