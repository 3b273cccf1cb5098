//! A rate limit that allows a burst: each act books some time, and one may run a little ahead.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RateLimit {
    booked_until: Option<Instant>,
}

impl RateLimit {
    /// How long until no more than `burst` is booked ahead.
    pub(crate) fn wait(&self, burst: Duration) -> Duration {
        let ahead = self.booked_until.map(|until| until.saturating_duration_since(Instant::now()));
        ahead.unwrap_or_default().saturating_sub(burst)
    }

    pub(crate) fn book(&mut self, time: Duration) {
        if !time.is_zero() {
            let now = Instant::now();
            self.booked_until = Some(self.booked_until.map_or(now, |until| until.max(now)) + time);
        }
    }
}
