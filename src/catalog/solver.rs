//! The one thread for hints and reviews. It runs behind every player's move.

use std::hash::Hash;
use std::io;
use std::sync::Arc;

use games::Plan;
use games::quest::{self, Labyrinth};
use games::zero::{self, Board, Hint, Placement, Review};
use protocol::Refusal;

use crate::cost::{Payer, Worker};
use crate::ids::GameId;
use crate::util::cache::Cache;

const MAX_WAITING_PER_ADDRESS: usize = 128;
const ANSWERS_KEPT: usize = 1_024;

pub(crate) struct Solver {
    worker: Worker,
    /// By the board, its steps so far and its target.
    hints: Arc<Cache<(Board, u32, u32), Option<Hint>>>,
    reviews: Arc<Cache<(Board, Vec<Placement>), Review>>,
    quest_reviews: Arc<Cache<GameId, Option<Arc<quest::Review>>>>,
    plans: Arc<Cache<Board, Plan>>,
}

impl Solver {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            worker: Worker::spawn(
                "solver",
                MAX_WAITING_PER_ADDRESS,
                system::lower_thread_priority,
            )?,
            hints: Arc::new(Cache::new(ANSWERS_KEPT)),
            reviews: Arc::new(Cache::new(ANSWERS_KEPT)),
            quest_reviews: Arc::new(Cache::new(ANSWERS_KEPT)),
            plans: Arc::new(Cache::new(ANSWERS_KEPT)),
        })
    }

    pub(crate) async fn hint(
        &self,
        payer: &Payer,
        scene: &zero::Scene,
    ) -> Result<Option<Hint>, Refusal> {
        let position = (scene.board.clone(), scene.steps, scene.target);
        self.once(payer, &self.hints, position, |(board, steps, target)| {
            zero::hint(board, *steps, *target)
        })
        .await
    }

    pub(crate) async fn review(
        &self,
        payer: &Payer,
        start: Board,
        moves: Vec<Placement>,
    ) -> Result<Review, Refusal> {
        self.once(payer, &self.reviews, (start, moves), |(start, moves)| zero::review(start, moves))
            .await
    }

    /// `moves` has the events of each move of a finished quest. `None` if it is too large to judge.
    pub(crate) async fn review_quest(
        &self,
        payer: &Payer,
        game: GameId,
        labyrinth: Arc<Labyrinth>,
        moves: Vec<Vec<quest::Event>>,
    ) -> Result<Option<Arc<quest::Review>>, Refusal> {
        let review = move |_: &GameId| quest::review(&labyrinth, &moves).map(Arc::new);
        self.once(payer, &self.quest_reviews, game, review).await
    }

    pub(crate) async fn plan(&self, payer: &Payer, board: Board) -> Result<Plan, Refusal> {
        self.once(payer, &self.plans, board, zero::best_plan).await
    }

    /// The cache is asked again on the thread, since a whole class may have queued one question.
    async fn once<K: Eq + Hash + Send + 'static, V: Clone + Send + 'static>(
        &self,
        payer: &Payer,
        cache: &Arc<Cache<K, V>>,
        question: K,
        work: impl FnOnce(&K) -> V + Send + 'static,
    ) -> Result<V, Refusal> {
        if let Some(known) = cache.get(&question) {
            return Ok(known);
        }
        let cache = Arc::clone(cache);
        self.worker.run(payer, move |()| cache.get_or(question, work)).await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[tokio::test]
    async fn a_question_is_worked_out_once_however_many_ask_it() {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        let (solver, cache) = (Solver::new().unwrap(), Arc::new(Cache::new(2)));
        let payer = Payer::SERVER;
        let ask = |question| {
            solver.once(&payer, &cache, question, |_| RUNS.fetch_add(1, Ordering::Relaxed))
        };
        let answers = futures::future::try_join_all(['a', 'a', 'b', 'a'].map(ask)).await;
        assert_eq!(answers.unwrap(), [0, 0, 1, 0]);
    }
}
