//! The date and time of day. Deadlines do not use it: they go by tokio's time, which never jumps.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock(pub fn() -> Timestamp);

impl Clock {
    pub(crate) const SYSTEM: Self = Self(Timestamp::now);

    pub(crate) fn now(self) -> Timestamp {
        self.0()
    }

    /// The UTC day.
    pub(crate) fn today(self) -> Date {
        TimeZone::UTC.to_datetime(self.now()).date()
    }
}
