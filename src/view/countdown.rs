//! A round's clock, which reads as the time left at the moment that it is shown.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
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

impl Serialize for Countdown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seconds = |time: Duration| time.as_millis() as f64 / 1_000.0;
        let mut fields = serializer.serialize_map(Some(2))?;
        fields.serialize_entry("seconds_left", &self.left().map(seconds))?;
        fields.serialize_entry("round_seconds", &self.length.map(seconds))?;
        fields.end()
    }
}
