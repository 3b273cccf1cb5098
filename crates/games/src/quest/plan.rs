//! The best way through a labyrinth.

use protocol::PlanStep;

use super::{CaveId, Direction, Labyrinth};
use crate::plan::Plan;

/// The fewest exits from the first cave to Mount Api, if there is any route.
pub fn best_plan(labyrinth: &Labyrinth) -> Option<Plan> {
    let route = labyrinth.route_to_api(labyrinth.first().id)?;
    let mut plan = Plan { proven: true, ..Plan::reaching(route.len() as u32) };
    for (direction, cave) in route {
        plan.push(step(direction, cave));
    }
    Some(plan)
}

pub(super) fn step(direction: Direction, cave: CaveId) -> PlanStep {
    PlanStep { r#move: direction.to_string(), changes: None, cave: Some(cave.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(rows: Vec<[u64; 5]>) -> Option<Vec<String>> {
        let plan = best_plan(&rows.try_into().unwrap())?;
        Some(plan.moves.into_iter().map(|step| step.r#move).collect())
    }

    #[test]
    fn the_best_route_takes_the_short_way_and_there_may_be_none() {
        let rows = vec![[1, 2, 0, 4, 0], [2, 0, 3, 1, 0], [3, 100, 0, 0, 2], [4, 1, 0, 0, 100]];
        assert_eq!(route(rows).unwrap(), ["south", "west"]);
        assert_eq!(route(vec![[1, 2, 0, 0, 0], [2, 0, 0, 1, 0]]), None);
    }
}
