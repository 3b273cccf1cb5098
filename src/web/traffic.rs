//! Bounds the plain HTTP connections and requests. They are counted apart from sessions, since a
//! browser opens several to load one page, and a whole class may do so at once from one address.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::by_address::ByAddress;
use crate::config::{Cap, Config, Proxies};
use crate::server::origin;
use crate::util::rate_limit::RateLimit;

/// HTTP connections that are allowed for each session that is.
const CONNECTIONS_PER_SESSION: u32 = 8;
/// An address gets 1,000 requests a second, after enough for a class to load the page.
const REQUEST_TIME: Duration = Duration::from_millis(1);
const REQUEST_BURST: Duration = Duration::from_secs(10);

pub(super) struct Traffic {
    most: Cap,
    max_per_address: Cap,
    proxies: Proxies,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: ByAddress<(usize, RateLimit)>,
}

/// One connection's place in the counts, until it is dropped.
pub(super) struct HttpPermit {
    traffic: Arc<Traffic>,
    /// `None` for a trusted proxy, which speaks for many.
    address: Option<IpAddr>,
}

impl Traffic {
    pub(super) fn new(Config { limits, trusted_proxies, .. }: &Config) -> Arc<Self> {
        let max_per_address =
            Cap(limits.connections_per_address.0.saturating_mul(CONNECTIONS_PER_SESSION));
        // Even the smallest server can load a page.
        let most = Cap(limits
            .connections
            .0
            .saturating_mul(CONNECTIONS_PER_SESSION)
            .min(limits.connections.0.max(1_024)));
        Arc::new(Self {
            most,
            max_per_address,
            proxies: trusted_proxies.clone(),
            counts: Mutex::default(),
        })
    }

    pub(super) fn admit(self: &Arc<Self>, peer: IpAddr) -> Option<HttpPermit> {
        let address = (!self.proxies.contains(peer)).then(|| origin(peer));
        let mut counts = self.counts.lock();
        if self.most.is_reached_by(counts.all) {
            return None;
        }
        if let Some(address) = address {
            let is_in_use = |(open, pace): &(usize, RateLimit)| {
                *open > 0 || !pace.wait(Duration::ZERO).is_zero()
            };
            let (open, _) = counts.by_address.get_or_add(address, Default::default, is_in_use);
            if self.max_per_address.is_reached_by(*open) {
                return None;
            }
            *open += 1;
        }
        counts.all += 1;
        Some(HttpPermit { traffic: Arc::clone(self), address })
    }
}

impl HttpPermit {
    /// Returns how long the request must wait for its turn.
    pub(super) fn book_a_request(&self) -> Duration {
        let mut counts = self.traffic.counts.lock();
        let paced = self.address.filter(|_| self.traffic.max_per_address.0 != 0);
        paced.and_then(|address| counts.by_address.get(address)).map_or(
            Duration::ZERO,
            |(_, pace)| {
                pace.book(REQUEST_TIME);
                pace.wait(REQUEST_BURST)
            },
        )
    }
}

impl Drop for HttpPermit {
    fn drop(&mut self) {
        let mut counts = self.traffic.counts.lock();
        counts.all -= 1;
        if let Some((open, _)) = self.address.and_then(|address| counts.by_address.get(address)) {
            *open -= 1;
        }
    }
}
