//! Counts open connections, in all and by IP address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

pub struct ConnectionCounts {
    /// The limit for the whole server. Here and for an address, 0 means no limit.
    max: usize,
    max_per_address: usize,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LimitReached {
    Server,
    Address,
}

/// An RAII guard: the connection is counted until this is dropped.
pub struct Counted {
    counts: Arc<ConnectionCounts>,
    address: Option<IpAddr>,
}

impl ConnectionCounts {
    pub fn new(max: usize, max_per_address: usize) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, open: Mutex::default() })
    }

    /// With no `address`, as for a trusted proxy, only the server's own limit applies.
    pub fn add(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Counted, LimitReached> {
        let mut open = self.open.lock();
        if self.max != 0 && open.all >= self.max {
            return Err(LimitReached::Server);
        }
        if let Some(address) = address {
            let from_there = open.by_address.entry(address).or_default();
            if self.max_per_address != 0 && *from_there >= self.max_per_address {
                return Err(LimitReached::Address);
            }
            *from_there += 1;
        }
        open.all += 1;
        Ok(Counted { counts: Arc::clone(self), address })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut open = self.counts.open.lock();
        open.all -= 1;
        if let Some(address) = self.address
            && let Entry::Occupied(mut from_there) = open.by_address.entry(address)
        {
            *from_there.get_mut() -= 1;
            if *from_there.get() == 0 {
                from_there.remove();
            }
        }
    }
}
