//! The one gate that every connection passes, whatever its way in: bans, and then counts.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::cost::Payer;
use crate::hub::{Hub, TurnedAway};
use crate::model::WayIn;

/// Connections that may be held, without counting toward any limit, to be refused or closed well.
const MAX_UNCOUNTED: usize = 256;

pub(crate) struct Gate {
    pub hub: Arc<Hub>,
    counts: Mutex<Counts>,
    uncounted: Semaphore,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place in the counts, until it is dropped.
pub(crate) struct Permit {
    pub gate: Arc<Gate>,
    pub peer: SocketAddr,
    /// What limits and bans go by.
    pub address: IpAddr,
    pub way_in: WayIn,
    pub payer: Payer,
}

/// The address that limits and bans go by. With IPv6, one machine owns a whole /64.
pub(crate) fn origin(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

impl Gate {
    pub(crate) fn new(hub: Arc<Hub>) -> Arc<Self> {
        Arc::new(Self { hub, counts: Mutex::default(), uncounted: Semaphore::new(MAX_UNCOUNTED) })
    }

    /// The error is what the client is told.
    pub(crate) async fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        way_in: WayIn,
    ) -> Result<Permit, &'static str> {
        let address = origin(peer.ip());
        let payer = self.hub.ledger.payer(address);
        let admitted = match self.is_banned(&payer, address).await {
            true => Err(TurnedAway::Banned),
            false => self.count(address),
        };
        if let Err(why) = admitted {
            self.hub.meters.turned_away.add(why);
            payer.log(|| tracing::warn!(%peer, why = why.text(), "refused"));
            return Err(why.text());
        }
        Ok(Permit { gate: Arc::clone(self), peer, address, way_in, payer })
    }

    /// A ban is checked against the store, since `questline admin` may have lifted it.
    async fn is_banned(&self, payer: &Payer, address: IpAddr) -> bool {
        let moderation = &self.hub.moderation;
        if moderation.is_banned(address)
            && let Some(_held) = self.hold_uncounted()
        {
            let _ = Box::pin(moderation.reread_bans(payer)).await;
        }
        moderation.is_banned(address)
    }

    fn count(&self, address: IpAddr) -> Result<(), TurnedAway> {
        let limits = &self.hub.limits;
        let mut counts = self.counts.lock();
        if limits.connections.is_reached_by(counts.all) {
            return Err(TurnedAway::ServerFull);
        }
        let from_there = counts.by_address.entry(address).or_default();
        if limits.connections_per_address.is_reached_by(*from_there) {
            return Err(TurnedAway::AddressFull);
        }
        *from_there += 1;
        counts.all += 1;
        Ok(())
    }

    pub(super) fn hold_uncounted(&self) -> Option<SemaphorePermit<'_>> {
        self.uncounted.try_acquire().ok()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.gate.counts.lock();
        counts.all -= 1;
        if let Entry::Occupied(mut from_there) = counts.by_address.entry(self.address) {
            *from_there.get_mut() -= 1;
            if *from_there.get() == 0 {
                from_there.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::origin;

    #[test]
    fn one_machine_has_one_origin() {
        let of = |address: &str| origin(address.parse().unwrap()).to_string();
        assert_eq!(of("::ffff:127.0.0.1"), "127.0.0.1");
        assert_eq!(of("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
        assert_eq!(of("::1"), "::1");
    }
}
