//! HTTP: the page's files, and the WebSocket over which the page is a session like any other. No
//! request changes anything that is stored.

mod caller;
mod comments;
mod connections;
mod files;
mod monitoring;
mod page_client;
mod preview;
mod proxy_faults;
mod qr;
mod redirect;
mod routes;
mod security_headers;
mod site;
mod socket;

use std::convert::Infallible;

use tokio::net::TcpListener;

use crate::config::PublicUrl;
use crate::server::{Server, Tls};

/// A file that is picked in the page: more than the largest submission, in UTF-16.
const MAX_FILE_BYTES: usize = 2 * crate::session::paste::SUBMISSION.max_bytes + 1_024;

pub(crate) async fn serve_page(
    listener: TcpListener,
    server: &Server,
    tls: Option<&Tls>,
) -> Infallible {
    connections::serve(listener, server, tls, routes::all(server)).await
}

/// Sends plain HTTP on to `url`, which is served with `tls` unless a proxy does that.
pub(crate) async fn serve_redirect(
    listener: TcpListener,
    server: &Server,
    url: PublicUrl,
    tls: Option<&Tls>,
) -> Infallible {
    connections::serve(listener, server, None, redirect::routes(url, tls.cloned())).await
}
