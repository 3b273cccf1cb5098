//! The best way to clear a board.

use protocol::PlanStep;

use super::{Board, Budget, Change, Placement, SOLVER_WORK, solve};
use crate::plan::Plan;

/// The best clear that a bounded search finds.
pub fn best_plan(board: &Board) -> Plan {
    let solution = solve(board, Budget::Work(SOLVER_WORK));
    let mut plan = Plan { proven: solution.proven(), ..Plan::reaching(solution.steps) };
    let mut board = board.clone();
    for placement in solution.moves {
        let changes = board.changes(placement).unwrap_or_default();
        board.change(&changes);
        plan.push(step(placement, &changes));
    }
    plan
}

pub(super) fn step(placement: Placement, changes: &[Change]) -> PlanStep {
    let changes = changes.iter().map(|&change| change.into()).collect();
    PlanStep { r#move: placement.to_string(), changes: Some(changes), cave: None }
}
