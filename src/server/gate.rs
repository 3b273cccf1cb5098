//! The one gate that every connection passes, whatever its way in: bans, and then counts.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::hub::{Hub, TurnedAway};
use crate::link::AddressPace;
use crate::model::WayIn;
use crate::util::asker;
use crate::util::by_address::ByAddress;

/// Connections that may be held, without counting toward any limit, to be refused or closed well.
const MOST_UNCOUNTED: usize = 256;

pub(crate) struct Gate {
    pub hub: Arc<Hub>,
    counts: Mutex<Counts>,
    uncounted: Semaphore,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: ByAddress<FromAddress>,
}

struct FromAddress {
    connections: usize,
    pace: Option<Arc<AddressPace>>,
}

/// One connection's place in the counts, until it is dropped.
pub(crate) struct Permit {
    pub gate: Arc<Gate>,
    pub peer: SocketAddr,
    /// What limits and bans go by.
    pub address: IpAddr,
    pub way_in: WayIn,
    pub pace: Option<Arc<AddressPace>>,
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
        Arc::new(Self { hub, counts: Mutex::default(), uncounted: Semaphore::new(MOST_UNCOUNTED) })
    }

    /// The error is what the client is told.
    pub(crate) async fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        way_in: WayIn,
    ) -> Result<Permit, &'static str> {
        let address = origin(peer.ip());
        let admitted = match self.is_banned(address).await {
            true => Err(TurnedAway::Banned),
            false => self.count(peer, address, way_in),
        };
        admitted.map_err(|why| {
            self.hub.meters.turned_away.add(why);
            tracing::warn!(%peer, why = why.text(), "refused");
            why.text()
        })
    }

    /// A ban is checked against the store, since `questline admin` may have lifted it.
    async fn is_banned(&self, address: IpAddr) -> bool {
        let moderation = &self.hub.moderation;
        if moderation.is_banned(address)
            && let Some(_held) = self.hold_uncounted()
        {
            let _ = Box::pin(asker::on_behalf_of(address, moderation.reread_bans())).await;
        }
        moderation.is_banned(address)
    }

    fn count(
        self: &Arc<Self>,
        peer: SocketAddr,
        address: IpAddr,
        way_in: WayIn,
    ) -> Result<Permit, TurnedAway> {
        let (limits, mut counts) = (&self.hub.limits, self.counts.lock());
        if limits.connections.is_reached_by(counts.all) {
            return Err(TurnedAway::ServerFull);
        }
        let is_in_use = |from: &FromAddress| {
            from.connections > 0 || from.pace.as_ref().is_some_and(|pace| !pace.is_rested())
        };
        let newcomer = || FromAddress { connections: 0, pace: AddressPace::new(limits) };
        let from_there = counts.by_address.get_or_add(address, newcomer, is_in_use);
        if limits.connections_per_address.is_reached_by(from_there.connections) {
            return Err(TurnedAway::AddressFull);
        }
        from_there.connections += 1;
        let pace = from_there.pace.clone();
        counts.all += 1;
        Ok(Permit { gate: Arc::clone(self), peer, address, way_in, pace })
    }

    pub(super) fn hold_uncounted(&self) -> Option<SemaphorePermit<'_>> {
        self.uncounted.try_acquire().ok()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.gate.counts.lock();
        counts.all -= 1;
        if let Some(from_there) = counts.by_address.get(self.address) {
            from_there.connections -= 1;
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
