//! HTTP connections: accepting them, their limits, and handing their requests to the routes.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use net::{ConnectionCounts, Protocol, Stream, accept_each};
use socket2::SockRef;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tower_service::Service;

use super::caller::Peer;
use crate::config::Limits;
use crate::cost::Payer;
use crate::server::{Server, Tls, origin, wrong_port};

/// How long a request's headers may take, and a connection may wait for its next request.
const HEADER_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 16 << 10;
/// A connection that has not become a WebSocket by now is closed, whatever it is doing.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(120);
/// HTTP connections are counted apart from sessions, since a browser opens several to load one page,
/// and a whole class may do so at once from one address.
const CONNECTIONS_PER_SESSION: usize = 8;

const TOO_MANY: &[u8] = b"HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n\r\n\
    There are too many connections to this page. Try again in a while.\n";

/// We accept for ourselves, since `axum::serve` would hold a silent connection for ever.
pub(super) async fn serve(
    listener: TcpListener,
    server: &Server,
    tls: Option<&Tls>,
    routes: Router,
) -> Infallible {
    let config = &server.app().config;
    let counts = connection_counts(&config.limits);
    accept_each(listener, |mut socket, address| {
        // A trusted proxy speaks for many, so it has no limits of its own.
        let is_proxy = config.trusted_proxies.contains(address.ip());
        let client_ip = if is_proxy { None } else { Some(origin(address.ip())) };
        let Ok(counted) = counts.add(client_ip) else {
            return refuse(server, tls, socket, address);
        };
        let server = server.clone();
        let routes = routes.clone();
        let tls = tls.cloned();
        let peer = Peer { address, is_encrypted: tls.is_some() };
        let requester = if is_proxy { Payer::SERVER } else { server.payer(address) };
        tokio::spawn(async move {
            let _counted = counted;
            if let Some(tls) = tls {
                let payer = server.payer(address);
                if let Some(stream) = tls.handshake(&server, socket, &payer).await {
                    Box::pin(answer_requests(stream, peer, requester, routes)).await;
                }
            } else {
                let speaks_http = wrong_port::speaks(&server, Protocol::Http, &mut socket);
                if timeout(HEADER_TIME, speaks_http).await == Ok(true) {
                    answer_requests(socket, peer, requester, routes).await;
                }
            }
        });
    })
    .await
}

/// Answers 429, whether or not that reaches the client.
fn refuse(server: &Server, tls: Option<&Tls>, socket: TcpStream, address: SocketAddr) {
    let Some(tls) = tls.cloned() else {
        let _ = SockRef::from(&socket).send(TOO_MANY);
        return;
    };
    let Some(turn) = tls.turn_to_refuse() else { return };
    let server = server.clone();
    tokio::spawn(timeout(HEADER_TIME, async move {
        let _turn = turn;
        let mut stream = tls.handshake(&server, socket, &server.payer(address)).await?;
        stream.write_all(TOO_MANY).await.ok()?;
        stream.shutdown().await.ok()?;
        // To close with its request unread would reset the connection, and lose the answer.
        io::copy(&mut stream.take(HEADER_BYTES as u64), &mut io::sink()).await.ok()
    }));
}

fn connection_counts(limits: &Limits) -> Arc<ConnectionCounts> {
    let sessions = limits.connections.0 as usize;
    // Even the smallest server can load a page.
    let max = sessions.saturating_mul(CONNECTIONS_PER_SESSION).min(sessions.max(1_024));
    let max_per_address =
        (limits.connections_per_address.0 as usize).saturating_mul(CONNECTIONS_PER_SESSION);
    ConnectionCounts::new(max, max_per_address)
}

/// Ends when the connection does, or becomes a WebSocket.
async fn answer_requests(socket: impl Stream + 'static, peer: Peer, payer: Payer, routes: Router) {
    let answer = service_fn(move |mut request: http::Request<_>| {
        request.extensions_mut().insert(peer);
        let wait = payer.book_request();
        let mut routes = routes.clone();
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
