//! Which of a client's keys it comes in with.
//!
//! A client offers its keys one by one, and never says which is the last. Taking the first would
//! miss a known key behind it, and refusing unknown ones would lock newcomers out. But after a
//! *partial* success OpenSSH goes on through the rest, and then offers the first once more. So it is
//! sent round once, and ends on a known key if it has one.

use std::time::Duration;

use tokio::time::Instant;

use crate::PublicKey;

/// After this many the next is taken, known or not.
pub(super) const MAX_OFFERS: usize = 32;
/// A signature that takes longer has waited for a person's passphrase. Going round would ask them twice.
const UNATTENDED_SIGNING_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct KeySearch {
    offers: usize,
    /// When the latest key was offered, if that one is unknown.
    unknown_offered_at: Option<Instant>,
    /// The unknown key that the client will come back to.
    first: Option<PublicKey>,
}

impl KeySearch {
    /// Whether to ask for a signature by `key`.
    pub(super) fn wants(&mut self, key: PublicKey, is_known: bool) -> bool {
        self.offers += 1;
        self.unknown_offered_at = if is_known { None } else { Some(Instant::now()) };
        is_known || self.first.is_none_or(|first| first == key) || self.offers >= MAX_OFFERS
    }

    /// Whether to look for a better key than this one, which has just signed.
    pub(super) fn goes_on_after(&mut self, key: PublicKey) -> bool {
        let Some(offered_at) = self.unknown_offered_at else { return false };
        let is_first = self.first.replace(key).is_none();
        is_first && offered_at.elapsed() < UNATTENDED_SIGNING_TIME
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: PublicKey = PublicKey([1; 32]);
    const SECOND: PublicKey = PublicKey([2; 32]);

    #[test]
    fn a_client_with_no_known_key_goes_round_once_and_ends_on_its_first() {
        let mut search = KeySearch::default();
        assert!(search.wants(FIRST, false));
        assert!(search.goes_on_after(FIRST));
        assert!(!search.wants(SECOND, false));
        assert!(search.wants(FIRST, false));
        assert!(!search.goes_on_after(FIRST));
    }

    #[tokio::test(start_paused = true)]
    async fn a_person_is_asked_for_a_passphrase_once() {
        let mut search = KeySearch::default();
        search.wants(FIRST, false);
        tokio::time::advance(Duration::from_secs(3)).await;
        assert!(!search.goes_on_after(FIRST));
    }
}
