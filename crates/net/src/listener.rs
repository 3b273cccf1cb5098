//! The listening socket.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::anyhow;
use socket2::{Domain, SockRef, Socket, Type};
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
            format!("{}, or choose another port with {flag}", system::PORT_DENIED_ADVICE)
        }
        _ => format!(
            "Give {flag} an address of this machine, such as 127.0.0.1:{port}, or 0.0.0.0:{port} for all of them"
        ),
    }
}

/// Each connection inherits these options, which saves setting them one by one.
fn bind(address: SocketAddr, write_timeout: WriteTimeout) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    system::prepare_listener(&socket, address.is_ipv6())?;
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    // Telnet sends part of a command as urgent data, which would otherwise be taken out.
    socket.set_out_of_band_inline(true)?;
    // No probe is sent while output is unacknowledged, so that needs a timeout of its own. It also
    // ends a client that has stopped reading, and so must not be shorter than `write_timeout`.
    if let Some(unread) = write_timeout.0 {
        system::limit_retransmission(&socket, unread.max(MIN_SILENCE))?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Has the system end a connection whose packets have stopped, so that it gives up its name and key.
/// Not every system passes these times on from the listener.
fn detect_silence(socket: &TcpStream) {
    if let Err(error) = system::keep_alive(&SockRef::from(socket), FIRST_PROBE, PROBE_INTERVAL) {
        tracing::debug!(%error, "cannot probe a connection, which has most likely closed");
    }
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
                detect_silence(&socket);
                receive(socket, peer);
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Out of descriptors, most likely. Clients wait in the backlog until one is free.
            Err(error) => {
                if !is_failing {
                    is_failing = true;
                    tracing::warn!(%error, "cannot accept connections for now; is the limit on open files too low?");
                }
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listen_at(port: u16) -> anyhow::Result<TcpListener> {
        listen(([127, 0, 0, 1], port).into(), "--listen", WriteTimeout(Some(MIN_SILENCE)))
    }

    #[tokio::test]
    async fn two_servers_cannot_share_a_port() {
        let first = listen_at(0).unwrap();
        let refusal = listen_at(first.local_addr().unwrap().port()).unwrap_err();
        assert!(refusal.to_string().contains("Another program has that port"), "{refusal}");
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn an_accepted_socket_has_no_delay_and_notices_silence_within_90_seconds() {
        let listener = listen_at(0).unwrap();
        let _client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (sender, mut accepted) = tokio::sync::mpsc::channel(1);
        tokio::spawn(accept_each(listener, move |socket, _| sender.try_send(socket).unwrap()));
        let accepted = accepted.recv().await.unwrap();
        let socket = SockRef::from(&accepted);
        assert!(socket.keepalive().unwrap());
        assert!(socket.tcp_nodelay().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap(), FIRST_PROBE);
        #[cfg(target_os = "linux")]
        {
            let timeout = socket.tcp_user_timeout().unwrap().unwrap();
            assert!(socket.tcp_keepalive_time().unwrap() < timeout);
            assert!(2 * timeout < Duration::from_secs(90));
        }
    }
}
