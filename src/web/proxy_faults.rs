//! Signs that a proxy is set up wrongly. Each is logged once, with its cure.

use std::collections::HashSet;
use std::net::IpAddr;

use http::HeaderMap;
use parking_lot::Mutex;

use super::caller::{self, FORWARDED_FOR};
use crate::config::Proxies;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ProxyFault {
    /// The request names another host than the page that made it.
    HostNotPassed,
    UpgradeNotPassed,
    NotTrusted,
    NoAddress,
    GarbledAddress,
}

/// What has been logged, and whether it came from nearby. A stranger far away can send any header,
/// and must not use up the warning about the host's own proxy.
#[derive(Default)]
pub(super) struct ProxyFaults(Mutex<HashSet<(ProxyFault, bool)>>);

impl ProxyFaults {
    /// Looks for the faults that leave a request from the page otherwise acceptable.
    pub(super) fn inspect(&self, peer: IpAddr, headers: &HeaderMap, proxies: &Proxies) {
        match (proxies.contains(peer), headers.contains_key(FORWARDED_FOR)) {
            (false, true) => self.report(ProxyFault::NotTrusted, peer),
            // The host's own browser may come straight from the proxy's address.
            (true, false) if caller::page_of(headers).is_some_and(|page| !page.is_loopback()) => {
                self.report(ProxyFault::NoAddress, peer);
            }
            _ => {}
        }
    }

    pub(super) fn report(&self, fault: ProxyFault, peer: IpAddr) {
        let peer = peer.to_canonical();
        if self.0.lock().insert((fault, is_nearby(peer))) {
            tracing::warn!("{}", fault.explain(peer));
        }
    }
}

impl ProxyFault {
    fn explain(self, peer: IpAddr) -> String {
        const SEND_ADDRESS: &str =
            "In nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;";
        match self {
            Self::HostNotPassed => format!(
                "refused: a socket from another site's page. If {peer} is your proxy, give --public-url, \
                 or have it pass on the Host header. In nginx: proxy_set_header Host $http_host;"
            ),
            Self::UpgradeNotPassed => format!(
                "the page cannot connect, since the proxy at {peer} does not pass on WebSockets. In nginx: \
                 proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection \"upgrade\";"
            ),
            Self::NotTrusted => format!(
                "{peer} says that it is a proxy, and all who come through it share its limits and bans. \
                 If it is a web proxy of yours, and not a tunnel, add --trusted-proxy {peer}"
            ),
            Self::NoAddress => format!(
                "the proxy at {peer} sends no X-Forwarded-For, so all who come through it share its \
                 limits and bans. {SEND_ADDRESS}"
            ),
            Self::GarbledAddress => format!(
                "refused: the proxy at {peer} sends an X-Forwarded-For that does not end in an address. {SEND_ADDRESS}"
            ),
        }
    }
}

fn is_nearby(peer: IpAddr) -> bool {
    match peer {
        IpAddr::V4(peer) => peer.is_loopback() || peer.is_private(),
        IpAddr::V6(peer) => peer.is_loopback() || peer.is_unique_local(),
    }
}
