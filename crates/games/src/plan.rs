//! A whole way through a board or a labyrinth: one that was played, or the best there is.

use protocol::PlanStep;

#[derive(Clone, Default)]
pub struct Plan {
    pub score: u32,
    /// Whether none is shorter.
    pub proven: bool,
    /// No more than [`Self::MAX_MOVES`] of them.
    pub moves: Vec<PlanStep>,
}

impl Plan {
    pub const MAX_MOVES: usize = 100;

    /// An empty plan, which [`Game::add_to_plan`](crate::Game::add_to_plan) fills with the first
    /// attempt that reached `score`.
    pub fn reaching(score: u32) -> Self {
        Self { score, ..Self::default() }
    }

    pub(crate) fn push(&mut self, step: PlanStep) {
        if self.moves.len() < Self::MAX_MOVES {
            self.moves.push(step);
        }
    }
}
