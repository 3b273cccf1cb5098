//! Slows the guessing of codes and passwords. A guess is delayed and never refused, so a
//! stranger cannot lock anyone out.

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::time::Duration;

use lru::LruCache;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::ids::PlayerId;

const FREE_GUESSES: u32 = 2;
const FIRST_DELAY: Duration = Duration::from_millis(250);
const MAX_DELAY: Duration = Duration::from_secs(4);
const REMEMBERED_FOR: Duration = Duration::from_secs(600);
const MAX_REMEMBERED: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// An address, and the account it is trying. Resume codes, and unknown names, have none.
pub(super) type Guesser = (IpAddr, Option<PlayerId>);

/// How many wrong guesses each has made, and when the last was.
pub(super) struct Guesses(Mutex<LruCache<Guesser, (u32, Instant)>>);

impl Guesses {
    pub(super) fn new() -> Self {
        Self(Mutex::new(LruCache::new(MAX_REMEMBERED)))
    }

    /// Counts a wrong guess, and sleeps for the backoff that earlier ones have built up.
    pub(super) async fn count_wrong(&self, guesser: Guesser) {
        let delay = self.count(guesser);
        if !delay.is_zero() {
            sleep(delay).await;
        }
    }

    fn count(&self, guesser: Guesser) -> Duration {
        let mut wrong = self.0.lock();
        let (count, last) = wrong.get_or_insert_mut(guesser, || (0, Instant::now()));
        let earlier = if last.elapsed() < REMEMBERED_FOR { *count } else { 0 };
        *count = earlier.saturating_add(1);
        *last = Instant::now();
        let Some(doublings) = earlier.checked_sub(FREE_GUESSES) else { return Duration::ZERO };
        FIRST_DELAY.saturating_mul(2_u32.saturating_pow(doublings)).min(MAX_DELAY)
    }

    /// Takes back only the one guess: a right one must not excuse a thousand wrong ones.
    pub(super) fn take_back(&self, guesser: Guesser) {
        if let Some((count, _)) = self.0.lock().get_mut(&guesser) {
            *count = count.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_guesses_slow_their_own_address_up_to_a_limit() {
        let guesses = Guesses::new();
        let from = |host, account| (IpAddr::from([127, 0, 0, host]), Some(PlayerId(account)));
        let delays: Vec<u128> = (0..8).map(|_| guesses.count(from(1, 1)).as_millis()).collect();
        assert_eq!(delays, [0, 0, 250, 500, 1000, 2000, 4000, 4000]);

        (0..20_000).for_each(|account| _ = guesses.count(from(1, account)));
        for _ in 0..5 {
            assert_eq!(guesses.count(from(2, 1)), Duration::ZERO);
            guesses.take_back(from(2, 1));
        }
    }
}
