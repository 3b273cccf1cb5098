//! A round's clock, which reads as the time left at the moment that it is shown.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Countdown {
    /// `None` while the clock is stopped.
    pub ends_at: Option<Instant>,
    /// `None` for rounds with no limit.
    pub length: Option<Duration>,
}

impl Countdown {
    pub(super) fn left(self) -> Option<Duration> {
        self.ends_at.map(|end| end.saturating_duration_since(Instant::now()))
    }
}

/// A length of time as it is sent, to the millisecond.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1_000.0
}
