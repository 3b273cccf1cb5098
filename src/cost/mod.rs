//! What each address costs the server: its lines, its CPU time, its stored rows and its log lines.
//!
//! Whatever spends one of these takes a [`Payer`] as an argument, and books the cost here. This
//! never sleeps. An address that is over its share rests between two lines, in `server/rate_limited.rs`,
//! where it holds no lock that a stranger could want.

mod fair_queue;
mod payer;
#[cfg(test)]
mod tests;
mod worker;

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use crate::config::Limits;
use crate::util::clock::Clock;
use payer::Budget;

pub(crate) use payer::{BURST_LINES, Payer};
pub(crate) use worker::{Thread, Worker, wait_for};

/// Past this many, the address that has been away longest is forgotten.
const MAX_ADDRESSES: NonZeroUsize = NonZeroUsize::new(100_000).unwrap();

/// The budget of each address. It outlasts their connections, so reconnecting gains nothing.
pub(crate) struct Ledger {
    limits: Limits,
    clock: Clock,
    budgets: Mutex<LruCache<IpAddr, Arc<Budget>>>,
}

impl Ledger {
    pub(crate) fn new(limits: Limits, clock: Clock) -> Self {
        Self { limits, clock, budgets: Mutex::new(LruCache::sparse(MAX_ADDRESSES)) }
    }

    pub(crate) fn payer(&self, client_ip: IpAddr) -> Payer {
        let new = || Arc::new(Budget::new(client_ip, &self.limits, self.clock));
        Payer::with(Arc::clone(self.budgets.lock().get_or_insert(client_ip, new)))
    }
}
