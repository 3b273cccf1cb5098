//! How much one address may add to the database in a day.

use std::net::IpAddr;
use std::num::NonZeroUsize;

use jiff::civil::Date;
use lru::LruCache;
use parking_lot::Mutex;

use crate::config::Cap;
use crate::refusal::{Code, Refusal};
use crate::util::asker;
use crate::util::clock::Clock;

/// Past this many addresses in a day, the one that has been quiet longest is forgotten.
const MOST_ADDRESSES: NonZeroUsize = NonZeroUsize::new(100_000).unwrap();

pub(super) struct Allowance {
    most: Cap,
    /// The UTC day of each address's latest write, and its count for that day.
    used: Mutex<LruCache<IpAddr, (Date, usize)>>,
    clock: Clock,
}

impl Allowance {
    pub(super) fn new(most: Cap, clock: Clock) -> Self {
        Self { most, used: Mutex::new(LruCache::sparse(MOST_ADDRESSES)), clock }
    }

    /// Counts one write for the address that this task works for, or refuses it.
    pub(super) fn take_one(&self) -> Result<(), Refusal> {
        let is_within = self.with_count(|count| {
            let is_within = !self.most.is_reached_by(*count);
            *count += usize::from(is_within);
            is_within
        });
        if is_within == Some(false) {
            return Err(Code::DailyLimit.because(format!(
                "Your address has stored {} moves and games today, which is this server's limit. Nothing is lost: your games go on after midnight UTC, and you can still watch and talk.",
                self.most.0
            )));
        }
        Ok(())
    }

    /// For a write that failed.
    pub(super) fn give_back(&self) {
        self.with_count(|count| *count = count.saturating_sub(1));
    }

    fn with_count<T>(&self, change: impl FnOnce(&mut usize) -> T) -> Option<T> {
        let address = asker::current().filter(|_| self.most.0 != 0)?;
        let (today, mut used) = (self.clock.today(), self.used.lock());
        let (day, count) = used.get_or_insert_mut(address, || (today, 0));
        if *day != today {
            (*day, *count) = (today, 0);
        }
        Some(change(count))
    }
}
