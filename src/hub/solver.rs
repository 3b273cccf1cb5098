//! The one thread for hints, reviews and other long thought. It runs behind every player's move.

use std::io;

use crate::games::zero::{self, Board, Hint, Placement, Review};
use crate::refusal::Refusal;
use crate::util::worker::{Worker, lower_priority};

const MOST_WAITING: usize = 128;

pub(crate) struct Solver(Worker);

impl Solver {
    pub(super) fn new() -> io::Result<Self> {
        Worker::spawn("solver", MOST_WAITING, lower_priority).map(Self)
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.0.run(|()| job()).await
    }

    pub(crate) async fn hint(&self, scene: &zero::Scene) -> Result<Option<Hint>, Refusal> {
        let (board, steps, target) = (scene.board.clone(), scene.steps, scene.target);
        self.run(move || zero::hint(&board, steps, target)).await
    }

    pub(crate) async fn review(
        &self,
        start: Board,
        moves: Vec<Placement>,
    ) -> Result<Review, Refusal> {
        self.run(move || zero::review(&start, &moves)).await
    }
}
