//! The courses that are on offer now, and how hard each is. `reload` swaps them for a new set.

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Courses;
use crate::games::{Layout, quest, zero};
use crate::model::{Course, Difficulty};
use crate::refusal::Refusal;
use crate::util::memo::Memo;
use crate::util::worker::Worker;

const MOST_WAITING_PER_ADDRESS: usize = 1_024;
/// More than two full folders hold.
const DIFFICULTIES_KEPT: usize = 4_096;

pub(crate) struct Catalog {
    current: Mutex<Arc<Courses>>,
    /// By a course's digest, so that it outlasts a `reload`.
    difficulties: Arc<Memo<[u8; 32], Difficulty>>,
    /// Apart from the solver, so that no list waits for a hint. It keeps the usual priority: each
    /// course is rated only once, and a busy server would otherwise starve its first list.
    worker: Worker,
}

impl Catalog {
    pub(super) fn new(courses: Courses) -> io::Result<Self> {
        Ok(Self {
            current: Mutex::new(Arc::new(courses)),
            difficulties: Arc::new(Memo::new(DIFFICULTIES_KEPT)),
            worker: Worker::spawn("catalog", MOST_WAITING_PER_ADDRESS, || ())?,
        })
    }

    pub(crate) fn courses(&self) -> Arc<Courses> {
        Arc::clone(&self.current.lock())
    }

    /// Reads the folders again, and returns the bad files' faults. Live games keep their own copy.
    pub(crate) async fn reload(&self) -> Result<Vec<String>, Refusal> {
        let folders = self.courses().folders.clone();
        let (courses, faults) = self.worker.run(|()| Courses::load(folders)).await?;
        *self.current.lock() = Arc::new(courses);
        Ok(faults)
    }

    pub(crate) async fn difficulty(&self, course: Arc<Course>) -> Result<Difficulty, Refusal> {
        if let Some(known) = self.difficulties.get(&course.digest) {
            return Ok(known);
        }
        let memo = Arc::clone(&self.difficulties);
        self.worker.run(move |()| memo.get_or(course.digest, |_| assess(&course.layout))).await
    }
}

/// Simulates a labyrinth, or solves a board.
fn assess(layout: &Layout) -> Difficulty {
    match layout {
        Layout::Labyrinth(labyrinth) => Difficulty::Labyrinth {
            caves: labyrinth.caves().len(),
            win_rate: quest::win_rate(labyrinth),
        },
        // Rivals borrows the quest's labyrinths, and is never on offer itself.
        Layout::Rivals(_) => Difficulty::Labyrinth { caves: 0, win_rate: None },
        Layout::Board(puzzle) => {
            let zero::Assessment { best, lower_bound } = zero::assess(puzzle);
            let (height, width, target) =
                (puzzle.board.height(), puzzle.board.width(), puzzle.target);
            Difficulty::Board { height, width, target, best, proven: best == lower_bound }
        }
    }
}
