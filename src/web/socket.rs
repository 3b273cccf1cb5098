//! Turns a request into a WebSocket, and hands that to the server as one more link.

use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::{IntoResponse, Response};
use http::HeaderMap;
use http::header::SEC_WEBSOCKET_KEY;
use net::WebSocket;
use protocol::WayIn;

use super::caller::{self, Peer};
use super::page_client::PageClient;
use super::proxy_faults::ProxyFault;
use super::site::Site;

/// A line that is merely too long is refused as on TCP. Past this, the socket is closed.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
/// The library's own buffers would take 135 KiB for each socket.
const READ_BUFFER: usize = 1_024;

pub(super) async fn open(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    client: PageClient,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) => {
            // A browser did ask for a socket, so the rest of its request was changed on the way.
            if headers.contains_key(SEC_WEBSOCKET_KEY) {
                site.proxy_faults.report(ProxyFault::UpgradeNotPassed, peer.address.ip());
            }
            return rejection.into_response();
        }
    };
    let better_url = |guess| caller::page_for_links(client.address.ip(), &headers, guess);
    let page_url = site.guessed_url.as_ref().and_then(better_url).map(|url| url.to_string().into());
    let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let link = WebSocket::new(
            socket,
            site.config().limits.write_timeout(),
            client.is_encrypted,
            page_url,
        );
        site.server.receive(client.address, WayIn::Web, link);
    })
}
