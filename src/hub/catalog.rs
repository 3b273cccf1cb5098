//! The courses that are on offer now. `reload` swaps them for a new set.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Courses;
use super::courses::Offered;
use super::solver::Solver;
use crate::model::Difficulty;
use crate::refusal::Refusal;

pub(crate) struct Catalog {
    current: Mutex<Arc<Courses>>,
    solver: Arc<Solver>,
}

impl Catalog {
    pub(super) fn new(courses: Courses, solver: &Arc<Solver>) -> Self {
        Self { current: Mutex::new(Arc::new(courses)), solver: Arc::clone(solver) }
    }

    pub(crate) fn courses(&self) -> Arc<Courses> {
        Arc::clone(&self.current.lock())
    }

    /// Reads the folders again, and returns the bad files' faults. Live games keep their own copy.
    pub(crate) async fn reload(&self) -> Result<Vec<String>, Refusal> {
        let folders = self.courses().folders.clone();
        let (courses, faults) = self.solver.run(|| Courses::load(folders)).await?;
        *self.current.lock() = Arc::new(courses);
        Ok(faults)
    }

    pub(crate) async fn difficulty(&self, offered: Arc<Offered>) -> Result<Difficulty, Refusal> {
        match offered.known_difficulty() {
            Some(known) => Ok(known),
            None => self.solver.run(move || offered.difficulty()).await,
        }
    }
}
