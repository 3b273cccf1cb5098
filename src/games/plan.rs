//! A whole way through a board or a labyrinth: one that was played, or the best there is.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::Serialize;

use super::Event;
use super::quest::{self, CaveId, Direction, Labyrinth, MOUNT_API};
use super::zero::{self, Board, Budget, Change, Placement};

const SOLVER_WORK: u64 = 300 * Budget::MILLISECOND;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Plan {
    pub score: u32,
    /// Whether none is shorter.
    pub proven: bool,
    /// No more than `MAX_MOVES` of them.
    pub moves: Vec<Step>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Step {
    /// As it is typed.
    #[serde(rename = "move")]
    pub line: String,
    #[serde(flatten)]
    effect: Effect,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
enum Effect {
    Changes(Arc<[Change]>),
    Cave(CaveId),
}

impl Plan {
    pub(crate) const MAX_MOVES: usize = 100;

    /// An empty plan, which `follow` fills with the first attempt that reached `score`.
    pub(crate) fn reaching(score: u32) -> Self {
        Self { score, ..Self::default() }
    }

    /// Takes in a game's next event. Returns whether the plan is now whole.
    pub(crate) fn follow(&mut self, event: &Event) -> bool {
        match event {
            Event::Zero(zero::Event::Played(play)) => {
                self.push(Step::placing(play.placement, Arc::clone(&play.changes)));
            }
            Event::Zero(zero::Event::Restarted) => self.moves.clear(),
            Event::Zero(zero::Event::Cleared { steps, .. }) => return *steps == self.score,
            Event::Quest(quest::Event::Moved { direction, cave }) => {
                self.push(Step::going(*direction, *cave));
            }
            _ => {}
        }
        false
    }

    /// The best clear that a bounded search finds.
    pub(crate) fn clearing(board: &Board) -> Self {
        let solution = zero::solve(board, Budget::Work(SOLVER_WORK));
        let mut plan = Self { proven: solution.proven(), ..Self::reaching(solution.steps) };
        let mut board = board.clone();
        for placement in solution.moves {
            let changes = board.changes(placement).unwrap_or_default();
            board.change(&changes);
            plan.push(Step::placing(placement, changes.into()));
        }
        plan
    }

    /// The fewest exits from the first cave to Mount Api, if there is any route.
    pub(crate) fn crossing(labyrinth: &Labyrinth) -> Option<Self> {
        let start = labyrinth.first().id;
        let (mut came_by, mut queue) = (HashMap::new(), VecDeque::from([start]));
        while !came_by.contains_key(&MOUNT_API) {
            let from = queue.pop_front()?;
            for (direction, to) in labyrinth.exits(from).iter() {
                if to != start && !came_by.contains_key(&to) {
                    came_by.insert(to, (from, direction));
                    queue.push_back(to);
                }
            }
        }
        let (mut route, mut cave) = (Vec::new(), MOUNT_API);
        while let Some(&(from, direction)) = came_by.get(&cave) {
            route.push(Step::going(direction, cave));
            cave = from;
        }
        let mut plan = Self { proven: true, ..Self::reaching(route.len() as u32) };
        route.into_iter().rev().for_each(|step| plan.push(step));
        Some(plan)
    }

    fn push(&mut self, step: Step) {
        if self.moves.len() < Self::MAX_MOVES {
            self.moves.push(step);
        }
    }
}

impl Step {
    fn placing(placement: Placement, changes: Arc<[Change]>) -> Self {
        Self { line: placement.to_string(), effect: Effect::Changes(changes) }
    }

    fn going(direction: Direction, cave: CaveId) -> Self {
        Self { line: direction.to_string(), effect: Effect::Cave(cave) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(rows: Vec<[u64; 5]>) -> Option<Vec<String>> {
        let plan = Plan::crossing(&rows.try_into().unwrap())?;
        Some(plan.moves.into_iter().map(|step| step.line).collect())
    }

    #[test]
    fn the_best_route_takes_the_short_way_and_there_may_be_none() {
        let rows = vec![[1, 2, 0, 4, 0], [2, 0, 3, 1, 0], [3, 100, 0, 0, 2], [4, 1, 0, 0, 100]];
        assert_eq!(route(rows).unwrap(), ["south", "west"]);
        assert_eq!(route(vec![[1, 2, 0, 0, 0], [2, 0, 0, 1, 0]]), None);
    }
}
