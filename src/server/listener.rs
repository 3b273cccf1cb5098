//! The listening socket.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::anyhow;
use socket2::{Domain, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

/// Room for a crowd that arrives at once. The system may cap it.
const BACKLOG: i32 = 8_192;
/// What the system may hold for a client that has stopped reading.
const SEND_BUFFER: usize = 128 << 10;

const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// `flag` is the one that chooses this address.
pub(crate) fn listen(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    bind(address).map_err(|error| {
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
fn bind(address: SocketAddr) -> io::Result<TcpListener> {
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
    let minute = Duration::from_secs(60);
    let keepalive = TcpKeepalive::new().with_time(2 * minute);
    #[cfg(any(
        target_os = "linux",
        target_os = "macos",
        target_os = "freebsd",
        target_os = "netbsd"
    ))]
    let keepalive = keepalive.with_interval(minute / 2);
    socket.set_tcp_keepalive(&keepalive)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

pub(crate) async fn accept_each(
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

#[cfg(test)]
mod tests {
    use socket2::SockRef;

    use super::*;

    #[tokio::test]
    async fn an_accepted_socket_has_keepalive_and_no_delay() {
        let listener = listen(([127, 0, 0, 1], 0).into(), "--listen").unwrap();
        let _client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, _) = listener.accept().await.unwrap();
        let socket = SockRef::from(&accepted);
        assert!(socket.keepalive().unwrap() && socket.tcp_nodelay().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap(), Duration::from_secs(120));
    }
}
