//! Who is making a request: from which address, and from which site's page.

use std::net::{IpAddr, SocketAddr};

use http::HeaderMap;
use http::header::{HOST, ORIGIN};

use crate::config::{Proxies, PublicUrl};

pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";

/// The other end of the request's connection, which may be a proxy.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub address: SocketAddr,
    pub is_encrypted: bool,
}

/// The client's own address. Each proxy adds the one that it heard from to `X-Forwarded-For`, and
/// anything to the left of that may be the client's invention. `None` if the header is garbled.
pub(super) fn address(
    peer: SocketAddr,
    headers: &HeaderMap,
    proxies: &Proxies,
) -> Option<SocketAddr> {
    let lists = headers.get_all(FORWARDED_FOR).into_iter().rev();
    let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
    let mut caller = peer;
    while proxies.contains(caller.ip())
        && let Some(hop) = hops.next()
    {
        let hop = str::from_utf8(hop).ok()?.trim();
        caller = hop.parse().or_else(|_| hop.parse().map(|ip: IpAddr| (ip, 0).into())).ok()?;
    }
    Some(caller)
}

/// Whether the request comes from our own page. A program that is no browser names no origin.
pub(super) fn is_from_our_page(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let host = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    let asked_for = headers.get(HOST).and_then(|host| host.to_str().ok());
    // A proxy may have put its own idea of our name in `Host`.
    host.zip(asked_for).is_some_and(|(host, asked_for)| host.eq_ignore_ascii_case(asked_for))
        || public_url.is_some_and(|url| url.origin().eq_ignore_ascii_case(origin))
}

/// Whether a proxy has taken off the encryption. A client that lies about it misleads only itself.
pub(super) fn came_by_https(headers: &HeaderMap) -> bool {
    let says_so =
        |name| headers.get(name).is_some_and(|value| value.as_bytes().starts_with(b"https"));
    says_so(ORIGIN.as_str()) || says_so("x-forwarded-proto")
}

/// The site whose page made the request.
pub(super) fn page_of(headers: &HeaderMap) -> Option<PublicUrl> {
    headers.get(ORIGIN)?.to_str().ok()?.parse().ok()
}

/// The address for a client's links, where it is better than the server's `own` guess. Behind a
/// tunnel or a mapped port, only the browser knows by which address the page is reached.
pub(super) fn page_for_links(
    client: IpAddr,
    headers: &HeaderMap,
    own: &PublicUrl,
) -> Option<PublicUrl> {
    let page = page_of(headers)?;
    // A host often opens the page at localhost, and a link to that would reach no one else.
    let is_direct = client.to_canonical().is_loopback() && page.port == own.port;
    if is_direct && page.is_loopback() && !own.is_loopback() { None } else { Some(page) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_go_by_the_browsers_address_unless_that_is_the_hosts_own_localhost() {
        let own = "http://192.0.2.7:4080".parse().unwrap();
        let goes_by_browser = |client: [u8; 4], origin: &str| {
            let headers = HeaderMap::from_iter([(ORIGIN, origin.parse().unwrap())]);
            page_for_links(client.into(), &headers, &own).is_some()
        };
        assert!(!goes_by_browser([127, 0, 0, 1], "http://localhost:4080"));
        assert!(!goes_by_browser([127, 0, 0, 1], "http://[::1]:4080"));
        assert!(goes_by_browser([127, 0, 0, 1], "https://tunnel.example.org"));
        assert!(goes_by_browser([127, 0, 0, 1], "http://localhost:8080"));
        // A container's port, mapped to the same number outside.
        assert!(goes_by_browser([172, 17, 0, 1], "http://localhost:4080"));
    }
}
