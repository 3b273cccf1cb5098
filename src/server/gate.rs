//! The one gate that every connection passes, whatever its way in: bans, and then counts.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use net::{ConnectionCounts, Counted, LimitReached};
use protocol::WayIn;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::app::App;
use crate::config::Limits;
use crate::cost::Payer;
use crate::monitor::TurnedAway;

/// Connections that may be held, without counting toward any limit, while they are refused or closed.
const MAX_UNCOUNTED: usize = 256;

pub(crate) struct Gate {
    pub app: Arc<App>,
    counts: Arc<ConnectionCounts>,
    uncounted: Semaphore,
}

/// A connection that has been let in.
pub(crate) struct Permit {
    pub gate: Arc<Gate>,
    pub peer: SocketAddr,
    /// What limits and bans go by.
    pub address: IpAddr,
    pub way_in: WayIn,
    pub payer: Payer,
    _counted: Counted,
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
    pub(crate) fn new(app: Arc<App>) -> Arc<Self> {
        let Limits { connections, connections_per_address, .. } = app.config.limits;
        let counts =
            ConnectionCounts::new(connections.0 as usize, connections_per_address.0 as usize);
        Arc::new(Self { app, counts, uncounted: Semaphore::new(MAX_UNCOUNTED) })
    }

    /// The error is what the client is told.
    pub(crate) async fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        way_in: WayIn,
    ) -> Result<Permit, &'static str> {
        let address = origin(peer.ip());
        let payer = self.app.ledger.payer(address);
        match self.check(&payer, address).await {
            Ok(counted) => Ok(Permit {
                gate: Arc::clone(self),
                peer,
                address,
                way_in,
                payer,
                _counted: counted,
            }),
            Err(why) => {
                self.app.monitor.meters.note_turned_away(why);
                payer.log(|| tracing::warn!(%peer, why = explain(why), "refused"));
                Err(explain(why))
            }
        }
    }

    async fn check(&self, payer: &Payer, address: IpAddr) -> Result<Counted, TurnedAway> {
        if self.is_banned(payer, address).await {
            return Err(TurnedAway::Banned);
        }
        self.counts.add(Some(address)).map_err(|limit| match limit {
            LimitReached::Server => TurnedAway::ServerFull,
            LimitReached::Address => TurnedAway::AddressFull,
        })
    }

    /// A ban is checked against the store, since `questline admin` may have lifted it.
    async fn is_banned(&self, payer: &Payer, address: IpAddr) -> bool {
        let moderation = &self.app.moderation;
        if moderation.is_banned(address)
            && let Some(_held) = self.hold_uncounted()
        {
            // The store has logged any failure, and the ban then stands.
            let _ = Box::pin(moderation.reread_bans(payer)).await;
        }
        moderation.is_banned(address)
    }

    pub(super) fn hold_uncounted(&self) -> Option<SemaphorePermit<'_>> {
        self.uncounted.try_acquire().ok()
    }
}

fn explain(why: TurnedAway) -> &'static str {
    match why {
        TurnedAway::Banned => "This address is banned from this server. Only a host can lift that.",
        TurnedAway::ServerFull => {
            "This server is full: it has too many connections. Try again in a while."
        }
        TurnedAway::AddressFull => {
            "There are too many connections from your address. Close one, and try again."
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
