//! The one thread that works out chances and the computer's moves, and the budget that they share.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use games::Layout;
use games::quest::{self, Advice, Labyrinth, Move, Quest, Scene};
use parking_lot::Mutex;
use tokio::sync::SetOnce;
use tokio::time::{sleep, timeout};

use crate::cost::{Payer, Worker};
use crate::ids::{GameId, Seq};
use crate::screens::Entry;
use crate::util::cache::Cache;
use crate::util::rate_limit::RateLimit;

/// Work is booked at this many times its length, which holds the thread to a quarter of a core.
const WORK_FACTOR: u32 = 4;
/// Chances are skipped once this much is booked ahead.
const CHANCE_BURST: Duration = Duration::from_secs(4);
/// A move cannot be skipped, so it has room of its own beyond that, and then waits.
const MOVE_BURST: Duration = Duration::from_secs(6);
/// Enough for a few quests that move in the same instant, and no more.
const MAX_WAITING: usize = 8;
/// A move is held back from its watchers no longer than this for its chance.
const MAX_WAIT: Duration = Duration::from_millis(500);
const CHANCES_KEPT: usize = 1_024;

pub(crate) struct Analyst {
    worker: Worker,
    budget: Mutex<RateLimit>,
    /// Each is worked out once however many watch, and is `None` if it was skipped.
    chances: Cache<(GameId, Seq), Arc<SetOnce<Option<u8>>>>,
}

impl Analyst {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            worker: Worker::spawn("analyst", MAX_WAITING, || ())?,
            budget: Mutex::default(),
            chances: Cache::new(CHANCES_KEPT),
        })
    }

    /// The chance that a quest delivers the code, in percent. `None` for another game, and if the
    /// server is too busy. Cancel safe.
    pub(crate) async fn chance(self: &Arc<Self>, entry: &Arc<Entry>) -> Option<u8> {
        entry.scene.scene_of::<Quest>()?;
        let key = (entry.scene.game, entry.scene.seq);
        let chance = self.chances.get_or_insert(key, || self.begin_chance(entry));
        *timeout(MAX_WAIT, chance.wait()).await.ok()?
    }

    /// It has a task of its own, since the watcher who asks first may not stay for the answer.
    fn begin_chance(self: &Arc<Self>, entry: &Arc<Entry>) -> Arc<SetOnce<Option<u8>>> {
        if !self.budget_delay(CHANCE_BURST).is_zero() {
            return Arc::new(SetOnce::new_with(Some(None)));
        }
        let chance = Arc::new(SetOnce::new());
        let analyst = Arc::clone(self);
        let entry = Arc::clone(entry);
        let answer = Arc::clone(&chance);
        tokio::spawn(async move { answer.set(analyst.run(&entry, quest::chance).await) });
        chance
    }

    /// The computer's pick among `tied`, or with none its own move. `None` if the queue is full.
    pub(super) async fn choose(&self, entry: &Arc<Entry>, tied: Vec<Move>) -> Option<Advice> {
        sleep(self.budget_delay(MOVE_BURST)).await;
        let choose = move |labyrinth: &_, scene: &_| {
            if tied.is_empty() {
                quest::advise(scene)
            } else {
                quest::pick_among(labyrinth, scene, &tied)
            }
        };
        self.run(entry, choose).await
    }

    /// How long until no more than `burst` of work is booked ahead.
    fn budget_delay(&self, burst: Duration) -> Duration {
        self.budget.lock().wait(burst)
    }

    async fn run<T: Send + 'static>(
        &self,
        entry: &Arc<Entry>,
        work: impl FnOnce(&Arc<Labyrinth>, &Scene) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let entry = Arc::clone(entry);
        let job = move |(): &mut ()| {
            let Layout::Labyrinth(labyrinth) = &entry.scene.course.layout else { return None };
            let scene = entry.scene.scene_of::<Quest>()?;
            let began = Instant::now();
            let result = work(labyrinth, scene);
            Some((result, began.elapsed()))
        };
        let (result, took) = self.worker.run(&Payer::SERVER, job).await.ok().flatten()?;
        self.budget.lock().book(took * WORK_FACTOR);
        result
    }
}

#[cfg(test)]
impl Analyst {
    /// Spends the budget, as if this much work had just been done.
    pub(crate) fn book(&self, work: Duration) {
        self.budget.lock().book(work * WORK_FACTOR);
    }
}
