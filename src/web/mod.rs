//! HTTP: the page's files, and the WebSocket over which the page is a session like any other.

mod by_address;
mod caller;
mod files;
mod monitoring;
mod qr;
mod routes;
mod traffic;

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use routes::Peer;
use socket2::SockRef;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tower_service::Service;
use traffic::{HttpPermit, Traffic};

use crate::config::Config;
use crate::link::{Protocol, Stream};
use crate::server::{Server, Tls, accept_each, wrong_port};

/// How long a request's headers may take, and a connection may wait for its next request.
const HEADER_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 16 << 10;
/// A connection that has not become a WebSocket by now is closed, whatever it is doing.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(120);
const TOO_MANY: &[u8] = b"HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n\r\n\
    There are too many connections to this page. Try again in a while.\n";

/// We accept for ourselves, since `axum::serve` would hold a silent connection for ever.
pub(crate) async fn serve(
    listener: TcpListener,
    server: &Server,
    config: &Config,
    tls: Option<&Tls>,
) -> Infallible {
    let (routes, traffic) = (routes::all(server, config), Traffic::new(config));
    accept_each(listener, |mut socket, address| {
        let Some(visitor) = traffic.admit(address.ip()) else {
            return drop(SockRef::from(&socket).send(TOO_MANY));
        };
        let (server, routes, tls) = (server.clone(), routes.clone(), tls.cloned());
        let peer = Peer { address, is_encrypted: tls.is_some() };
        tokio::spawn(async move {
            if let Some(tls) = tls {
                let payer = server.payer(address);
                if let Some(stream) = tls.handshake(&server, socket, &payer).await {
                    Box::pin(answer_requests(stream, peer, visitor, routes)).await;
                }
            } else if timeout(HEADER_TIME, wrong_port::hears(&server, Protocol::Http, &mut socket))
                .await
                == Ok(true)
            {
                answer_requests(socket, peer, visitor, routes).await;
            }
        });
    })
    .await
}

/// Ends when the connection does, or becomes a WebSocket.
async fn answer_requests(
    socket: impl Stream + 'static,
    peer: Peer,
    visitor: HttpPermit,
    routes: Router,
) {
    let answer = service_fn(move |mut request: http::Request<_>| {
        request.extensions_mut().insert(peer);
        let (wait, mut routes) = (visitor.book_a_request(), routes.clone());
        async move {
            if !wait.is_zero() {
                sleep(wait).await;
            }
            routes.call(request).await
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(HEADER_BYTES);
    let connection = http.serve_connection(TokioIo::new(socket), answer).with_upgrades();
    // A malformed request has had its answer from hyper, and is not worth a line in the log.
    let _ = timeout(MAX_CONNECTION_TIME, connection).await;
}
