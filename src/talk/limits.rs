//! How fast a channel may be spoken in. The more who listen, the fewer lines it takes.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use protocol::{Channel, Code, Refusal};

use crate::ids::GameId;
use crate::util::rate_limit::RateLimit;

/// A line takes a channel this long for each listener, and a channel may run this far ahead.
/// So a lobby of 10,000 hears one line a second, and a class hears all that it can type.
const TIME_PER_LISTENER: Duration = Duration::from_micros(100);
const MIN_TIME: Duration = Duration::from_millis(20);
const BURST: Duration = Duration::from_secs(3);

/// The rate limit of each channel that has been busy of late.
#[derive(Default)]
pub(super) struct ChannelLimits(Mutex<HashMap<(Channel, Option<GameId>), RateLimit>>);

impl ChannelLimits {
    pub(super) fn book(
        &self,
        channel: Channel,
        game: Option<GameId>,
        listeners: usize,
    ) -> Result<(), Refusal> {
        let mut limits = self.0.lock();
        // Channels that have fallen quiet are dropped as a new one comes, which bounds the map.
        if !limits.contains_key(&(channel, game)) {
            limits.retain(|_, limit| !limit.wait(Duration::ZERO).is_zero());
        }
        let limit = limits.entry((channel, game)).or_default();
        let wait = limit.wait(BURST);
        if !wait.is_zero() {
            return Err(too_fast("People here are", wait));
        }
        limit.book(MIN_TIME.max(TIME_PER_LISTENER * listeners as u32));
        Ok(())
    }
}

/// `who` comes with its verb, as in "You are".
pub(super) fn too_fast(who: &str, wait: Duration) -> Refusal {
    let seconds = wait.as_secs() + 1;
    Code::TooFast
        .because(format!("{who} sending too much, so that was not sent."))
        .advise(format!("Try again in {seconds} s."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_channel_takes_fewer_lines_than_a_small_one() {
        let limits = ChannelLimits::default();
        let lines = |game, listeners| {
            let is_taken = || limits.book(Channel::Table, Some(GameId(game)), listeners).is_ok();
            (0..100).take_while(|_| is_taken()).count()
        };
        assert_eq!(lines(1, 60), 100);
        assert_eq!(lines(2, 20_000), 2);
    }
}
