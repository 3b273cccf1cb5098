//! Lets only our own page open a socket or send a file.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::FromRequestParts;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::request::Parts;

use super::caller::{self, Peer};
use super::proxy_faults::ProxyFault;
use super::site::Site;

/// The client behind a request that only our own page may make. It is checked before any body is read.
pub(super) struct PageClient {
    pub address: SocketAddr,
    pub is_encrypted: bool,
}

impl FromRequestParts<Arc<Site>> for PageClient {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let Extension(Peer { address: peer, is_encrypted }) =
            Extension::from_request_parts(parts, site)
                .await
                .map_err(IntoResponse::into_response)?;
        let headers = &parts.headers;
        let proxies = &site.config().trusted_proxies;
        if !caller::is_from_our_page(headers, site.public_url.as_ref()) {
            site.proxy_faults.report(ProxyFault::HostNotPassed, peer.ip());
            let text = "Only this server's own page may open its socket, or send it a file.\n";
            return Err((StatusCode::FORBIDDEN, text).into_response());
        }
        let Some(address) = caller::address(peer, headers, proxies) else {
            site.proxy_faults.report(ProxyFault::GarbledAddress, peer.ip());
            let text = "X-Forwarded-For does not end in an address.\n";
            return Err((StatusCode::BAD_REQUEST, text).into_response());
        };
        site.proxy_faults.inspect(peer.ip(), headers, proxies);
        Ok(Self { address, is_encrypted: is_encrypted || caller::came_by_https(headers) })
    }
}
