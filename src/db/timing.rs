//! How long commits take. It is noted once for a whole group, so a move pays next to nothing.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

/// A clone shares the same figures.
#[derive(Clone)]
pub(crate) struct CommitTimes {
    pub histogram: Histogram,
    /// These two repeat the histogram's own, which it does not give out.
    pub count: Counter,
    pub seconds: Counter<f64, AtomicU64>,
}

impl CommitTimes {
    pub(super) fn new() -> Self {
        // From a quarter of a millisecond to four seconds.
        let histogram = Histogram::new(exponential_buckets(0.000_25, 2.0, 15));
        Self { histogram, count: Counter::default(), seconds: Counter::default() }
    }

    pub(super) fn note(&self, took: Duration) {
        self.histogram.observe(took.as_secs_f64());
        self.count.inc();
        self.seconds.inc_by(took.as_secs_f64());
    }
}
