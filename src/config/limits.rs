//! The keys under `[limits]`.

use std::time::Duration;

use net::WriteTimeout;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub connections: Cap,
    pub connections_per_address: Cap,
    pub lines_per_second: Cap,
    pub chat_lines_per_minute: Cap,
    pub idle_minutes: Span<60>,
    pub unread_seconds: Span<1>,
    pub turn_seconds: Span<1>,
    pub round_seconds: Span<1>,
    pub vote_seconds: Span<1>,
    pub unfinished_games: Cap,
    pub guest_days: Span<86_400>,
    pub moves_per_address_per_day: Cap,
}

/// The most there may be of something, where 0 is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(try_from = "toml::Value")]
pub(crate) struct Cap(pub u32);

/// A length of time in units of `SECONDS`, where 0 is forever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(serde::Serialize))]
#[serde(try_from = "toml::Value")]
pub(crate) struct Span<const SECONDS: u32>(pub f64);

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: Cap(20_000),
            connections_per_address: Cap(100),
            lines_per_second: Cap(20),
            chat_lines_per_minute: Cap(60),
            idle_minutes: Span(30.0),
            unread_seconds: Span(40.0),
            turn_seconds: Span(60.0),
            round_seconds: Span(20.0),
            vote_seconds: Span(10.0),
            unfinished_games: Cap(10),
            guest_days: Span(30.0),
            moves_per_address_per_day: Cap(500_000),
        }
    }
}

impl Limits {
    /// What one line books of a connection's rate limit. Zero if there is no limit.
    pub(crate) fn line_time(&self) -> Duration {
        self.lines_per_second.share_of(Duration::from_secs(1))
    }

    pub(crate) fn write_timeout(&self) -> WriteTimeout {
        WriteTimeout(self.unread_seconds.duration())
    }

    /// For local play and the arena: no line waits, and no one runs out of time.
    pub(crate) fn unlimited() -> Self {
        Self {
            lines_per_second: Cap(0),
            idle_minutes: Span(0.0),
            unread_seconds: Span(0.0),
            round_seconds: Span(0.0),
            ..Self::default()
        }
    }
}

impl Cap {
    pub(crate) fn is_reached_by(self, count: usize) -> bool {
        self.0 != 0 && count >= self.0 as usize
    }

    /// The time that each one takes, when this many are allowed in a `period`. Zero if there is
    /// no limit.
    pub(crate) fn share_of(self, period: Duration) -> Duration {
        period.checked_div(self.0).unwrap_or_default()
    }
}

impl<const SECONDS: u32> Span<SECONDS> {
    const MAX: f64 = 1e6;

    pub(crate) fn duration(self) -> Option<Duration> {
        if self.0 > 0.0 { Some(Duration::from_secs_f64(self.0 * f64::from(SECONDS))) } else { None }
    }
}

impl TryFrom<toml::Value> for Cap {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let number = value.as_integer().and_then(|number| number.try_into().ok());
        number.map(Self).ok_or("this takes a whole number up to 4294967295, or 0 for no limit")
    }
}

impl<const SECONDS: u32> TryFrom<toml::Value> for Span<SECONDS> {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value.as_float().or(value.as_integer().map(|number| number as f64)) {
            Some(number) if (0.0..=Self::MAX).contains(&number) => Ok(Self(number)),
            _ => Err("this takes a number up to 1000000, or 0 for no limit"),
        }
    }
}
