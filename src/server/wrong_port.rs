//! On a port where the client speaks first, sends away one that speaks something else.

use net::{Protocol, Sniffer, turn_away};
use tokio::net::TcpStream;

use super::Server;

/// Waits for the first bytes, and leaves them unread. False if there are none, or if they are
/// plainly not `expected`, in which case the client has been told where to go.
pub(crate) async fn speaks(server: &Server, expected: Protocol, socket: &mut TcpStream) -> bool {
    let mut opening = [0; 128];
    let mut sniffer = Sniffer::default();
    let Ok(length @ 1..) = socket.peek(&mut opening).await else { return false };
    let spoken = opening[..length].iter().find_map(|&byte| sniffer.push(byte));
    let Some(spoken) = spoken.filter(|&spoken| spoken != expected) else { return true };
    let Ok(peer) = socket.peer_addr() else { return false };
    server.payer(peer).log(|| tracing::info!(%peer, why = spoken.refusal(), "left"));
    // A malformed request is answered in HTTP, since its sender may understand nothing else.
    let dialect =
        if (expected, spoken) == (Protocol::Http, Protocol::Lines) { expected } else { spoken };
    turn_away(socket, dialect, &server.ports.directions(spoken)).await;
    false
}
