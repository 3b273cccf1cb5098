//! The listening socket.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::anyhow;
use socket2::{Domain, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

use crate::WriteTimeout;

/// Room for a crowd that arrives at once. The system may cap it.
const BACKLOG: i32 = 8_192;
/// What the system may hold for a client that has stopped reading.
const SEND_BUFFER: usize = 128 << 10;

/// A quiet connection is probed after this long, and then at the shorter interval.
const FIRST_PROBE: Duration = Duration::from_secs(20);
const PROBE_INTERVAL: Duration = Duration::from_secs(5);
/// A network may fail for this long without ending a connection. Output that is sent just before
/// the time is up starts it again, so a silent client is gone within twice this.
const MIN_SILENCE: Duration = Duration::from_secs(40);

const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// `flag` is the one that chooses this address.
pub fn listen(
    address: SocketAddr,
    flag: &str,
    write_timeout: WriteTimeout,
) -> anyhow::Result<TcpListener> {
    bind(address, write_timeout).map_err(|error| {
        anyhow!("cannot listen on {address}: {error}. {}", advice(&error, address.port(), flag))
    })
}

fn advice(error: &io::Error, port: u16, flag: &str) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => {
            format!("Another program has that port: stop it, or choose another port with {flag}")
        }
        ErrorKind::PermissionDenied => {
            format!("Ports below 1024 need privileges: choose a higher one with {flag}")
        }
        _ => format!(
            "Give {flag} an address of this machine, such as 127.0.0.1:{port}, or 0.0.0.0:{port} for all of them"
        ),
    }
}

/// Each connection inherits these options, which saves setting them one by one.
fn bind(address: SocketAddr, write_timeout: WriteTimeout) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // OpenBSD has no sockets that take both kinds of address.
    if address.is_ipv6() && cfg!(not(target_os = "openbsd")) {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    // Telnet sends part of a command as urgent data, which would otherwise be taken out.
    socket.set_out_of_band_inline(true)?;
    detect_silence(&socket, write_timeout)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Has the system end a connection whose packets have stopped, so that it gives up its name and key.
fn detect_silence(socket: &Socket, write_timeout: WriteTimeout) -> io::Result<()> {
    let keepalive = TcpKeepalive::new().with_time(FIRST_PROBE);
    #[cfg(any(
        target_os = "linux",
        target_os = "macos",
        target_os = "freebsd",
        target_os = "netbsd"
    ))]
    let keepalive = keepalive.with_interval(PROBE_INTERVAL);
    socket.set_tcp_keepalive(&keepalive)?;
    // No probe is sent while output is unacknowledged, so that needs a timeout of its own. It also
    // ends a client that has stopped reading, and so must not be shorter than `write_timeout`.
    #[cfg(target_os = "linux")]
    if let Some(unread) = write_timeout.0 {
        socket.set_tcp_user_timeout(Some(unread.max(MIN_SILENCE)))?;
    }
    Ok(())
}

pub async fn accept_each(
    listener: TcpListener,
    receive: impl Fn(TcpStream, SocketAddr),
) -> Infallible {
    let mut is_failing = false;
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                is_failing = false;
                receive(socket, peer);
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Out of descriptors, most likely. Clients wait in the backlog until one is free.
            Err(error) => {
                if !std::mem::replace(&mut is_failing, true) {
                    tracing::warn!(%error, "cannot accept connections for now; is the limit on open files too low?");
                }
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use socket2::SockRef;

    use super::*;

    #[tokio::test]
    async fn an_accepted_socket_has_no_delay_and_notices_silence_within_90_seconds() {
        let listener =
            listen(([127, 0, 0, 1], 0).into(), "--listen", WriteTimeout(Some(MIN_SILENCE)))
                .unwrap();
        let _client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, _) = listener.accept().await.unwrap();
        let socket = SockRef::from(&accepted);
        assert!(socket.keepalive().unwrap());
        assert!(socket.tcp_nodelay().unwrap());
        let timeout = socket.tcp_user_timeout().unwrap().unwrap();
        assert!(socket.tcp_keepalive_time().unwrap() < timeout);
        assert!(2 * timeout < Duration::from_secs(90));
    }
}
