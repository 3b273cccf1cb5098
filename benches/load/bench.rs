//! The size and length of a run.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::repertoire::Repertoire;

/// What every scenario is given.
pub(crate) struct Bench {
    pub rounds: usize,
    pub run_time: Duration,
    pub soak_minutes: u32,
    pub shrink: NonZeroUsize,
    pub games: Repertoire,
}

impl Bench {
    /// A crowd's size in this run. Two is the least that plays both kinds of game.
    pub(crate) fn crowd(&self, full_size: usize) -> usize {
        (full_size / self.shrink).max(2)
    }
}
