//! How long the solver may think.
//!
//! Hints, reviews, checks and new boards count work, so that they answer alike on every machine.
//! `questline solve` goes by time on every core, so where plays tie, its moves may differ between runs.

pub enum Budget<'a> {
    /// So much work on one thread, which gives the same answer on every machine.
    Work(u64),
    /// Until the proof is done or `stop` says so. `stop` is asked very often.
    Until {
        stop: &'a (dyn Fn() -> bool + Sync),
        threads: usize,
        /// Told the best steps so far and the lower bound, as they close in.
        progress: &'a dyn Fn(u32, u32),
    },
}

impl Budget<'_> {
    /// The work that a release build does in about a millisecond.
    pub const MILLISECOND: u64 = 50_000;
}

/// The budget ran out.
#[derive(Debug)]
pub(in crate::zero) struct BudgetExhausted;

/// What is left of a budget. One unit of work is one look at a cell or a placement.
pub(in crate::zero) struct Meter<'a> {
    pub(super) work: u64,
    pub(super) stop: &'a (dyn Fn() -> bool + Sync),
    pub(super) threads: usize,
}

impl Meter<'_> {
    pub(in crate::zero) fn new(work: u64) -> Self {
        Self { work, stop: &|| false, threads: 1 }
    }

    pub(in crate::zero) fn is_spent(&self) -> bool {
        self.work == 0 || (self.stop)()
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), BudgetExhausted> {
        self.work = self.work.saturating_sub(work as u64);
        if self.is_spent() { Err(BudgetExhausted) } else { Ok(()) }
    }

    /// Runs `job` on one thread, with no more than `max` of the work that is left.
    pub(super) fn with_limit<T>(&mut self, max: u64, job: impl FnOnce(&mut Meter) -> T) -> T {
        let given = max.min(self.work);
        let mut limited = Meter { work: given, stop: self.stop, threads: 1 };
        let done = job(&mut limited);
        self.work -= given - limited.work;
        done
    }
}
