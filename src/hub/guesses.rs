//! Slows the guessing of codes and passwords. A guess is delayed and never refused, so a
//! stranger cannot lock anyone out.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::player::PlayerId;

const FREE_GUESSES: u32 = 2;
const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
const REMEMBERED_FOR: Duration = Duration::from_secs(600);
const MOST_REMEMBERED: usize = 10_000;

/// An address, and the account it is trying. Resume codes, and unknown names, have none.
pub(super) type Guesser = (IpAddr, Option<PlayerId>);

#[derive(Default)]
pub(super) struct Guesses(Mutex<HashMap<Guesser, (u32, Instant)>>);

impl Guesses {
    pub(super) async fn slow_down(&self, guesser: Guesser) {
        let delay = self.begin(guesser);
        if !delay.is_zero() {
            sleep(delay).await;
        }
    }

    /// Counts a guess as wrong before it is checked, so that many at once are all slowed.
    /// Returns how long it must wait.
    fn begin(&self, guesser: Guesser) -> Duration {
        let mut wrong = self.0.lock();
        if wrong.len() >= MOST_REMEMBERED && !wrong.contains_key(&guesser) {
            wrong.retain(|_, (count, last)| *count > 0 && last.elapsed() < REMEMBERED_FOR);
            if wrong.len() >= MOST_REMEMBERED {
                return LONGEST_DELAY;
            }
        }
        let (count, last) = wrong.entry(guesser).or_insert((0, Instant::now()));
        let earlier = if last.elapsed() < REMEMBERED_FOR { *count } else { 0 };
        (*count, *last) = (earlier.saturating_add(1), Instant::now());
        let doublings = earlier.checked_sub(FREE_GUESSES);
        doublings
            .map_or(Duration::ZERO, |times| LONGEST_DELAY.min(FIRST_DELAY * (1 << times.min(8))))
    }

    /// Takes back only the one guess: a right code must not excuse a thousand wrong ones.
    pub(super) fn was_right(&self, guesser: Guesser) {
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
        let guesses = Guesses::default();
        let from = |last| (IpAddr::from([127, 0, 0, last]), Some(PlayerId(1)));
        let delays: Vec<u128> = (0..8).map(|_| guesses.begin(from(1)).as_millis()).collect();
        assert_eq!(delays, [0, 0, 250, 500, 1000, 2000, 4000, 4000]);
        for _ in 0..5 {
            assert_eq!(guesses.begin(from(2)), Duration::ZERO);
            guesses.was_right(from(2));
        }
    }
}
