//! Who is opening a socket: from which address, and from which site's page.

use std::net::{IpAddr, SocketAddr};

use http::HeaderMap;
use http::header::{HOST, ORIGIN};

use crate::config::{Proxies, PublicUrl};

/// The client's own address. Each proxy adds the one that it heard from to `X-Forwarded-For`, and
/// anything to the left of that may be the client's invention. `None` if the header is garbled.
pub(super) fn address(
    peer: SocketAddr,
    headers: &HeaderMap,
    proxies: &Proxies,
) -> Option<SocketAddr> {
    let lists = headers.get_all("x-forwarded-for").into_iter().rev();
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
        || public_url.is_some_and(|url| url.origin.eq_ignore_ascii_case(origin))
}

/// Whether a proxy has taken off the encryption. A client that lies about it misleads only itself.
pub(super) fn came_by_https(headers: &HeaderMap) -> bool {
    let says_so =
        |name| headers.get(name).is_some_and(|value| value.as_bytes().starts_with(b"https"));
    says_so(ORIGIN.as_str()) || says_so("x-forwarded-proto")
}
