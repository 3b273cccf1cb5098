//! Counts connections, in all and from each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::config::Limits;

#[derive(Default)]
pub(super) struct Door(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place in the counts, until it is dropped.
pub(super) struct Admission(Arc<Door>, IpAddr);

/// The address that limits and bans go by. With IPv6, one machine owns a whole /64.
pub(super) fn origin(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

impl Door {
    /// The error is what the client is told.
    pub(super) fn admit(
        self: &Arc<Self>,
        address: IpAddr,
        limits: &Limits,
    ) -> Result<Admission, &'static str> {
        let mut counts = self.0.lock();
        if limits.connections.is_reached_by(counts.all) {
            return Err("This server is full: it has too many connections. Try again in a while.");
        }
        let from_there = counts.by_address.entry(address).or_default();
        if limits.connections_per_address.is_reached_by(*from_there) {
            return Err(
                "There are too many connections from your address. Close one, and try again.",
            );
        }
        *from_there += 1;
        counts.all += 1;
        Ok(Admission(Arc::clone(self), address))
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let Self(door, address) = self;
        let mut counts = door.0.lock();
        counts.all -= 1;
        if let Some(from_there @ 2..) = counts.by_address.get_mut(address) {
            *from_there -= 1;
        } else {
            counts.by_address.remove(address);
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
