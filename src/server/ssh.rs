//! The SSH port: the gate, then a handshake with a time limit, and then a visit like any other.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use net::ssh::{KnownKeys, Settings};
use net::{Protocol, PublicKey, accept_each};
use protocol::WayIn;
use russh::keys::PrivateKey;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use super::throttle::throttled;
use super::{Server, visit, wrong_port};
use crate::cost::Payer;
use crate::identity::Identities;

/// Most clients speak first, which shows whether they have the right port. The rest wait for us.
const WAIT_FOR_FIRST_WORD: Duration = Duration::from_millis(300);
/// As long as OpenSSH's own server gives a person to accept the host key on a first visit.
const HANDSHAKE_TIME: Duration = Duration::from_secs(120);

/// The players' keys, looked up at one client's cost.
struct StoredKeys {
    identities: Arc<Identities>,
    payer: Payer,
}

impl KnownKeys for StoredKeys {
    fn has(&self, key: PublicKey) -> BoxFuture<'_, bool> {
        // If the store fails, the key is taken. The session then looks again, and tells the client.
        Box::pin(async move { self.identities.knows_key(&self.payer, key).await != Ok(false) })
    }
}

pub(crate) async fn serve(
    listener: TcpListener,
    server: &Server,
    host_key: PrivateKey,
) -> Infallible {
    let settings = Arc::new(Settings::new(
        host_key,
        server.gate.app.config.limits.write_timeout(),
        &server.ports,
    ));
    accept_each(listener, |socket, peer| {
        server.spawn(
            peer,
            WayIn::Ssh,
            receive(server.clone(), Arc::clone(&settings), socket, peer),
        );
    })
    .await
}

async fn receive(server: Server, settings: Arc<Settings>, mut socket: TcpStream, peer: SocketAddr) {
    let permit = match server.gate.admit(peer, WayIn::Ssh).await {
        Ok(permit) => permit,
        Err(why) => {
            if let Some(_uncounted) = server.gate.hold_uncounted() {
                net::turn_away(&mut socket, Protocol::Ssh, why).await;
            }
            return;
        }
    };
    let has_spoken = timeout(WAIT_FOR_FIRST_WORD, socket.peek(&mut [0])).await.is_ok();
    if has_spoken && !wrong_port::speaks(&server, Protocol::Ssh, &mut socket).await {
        return;
    }
    let payer = permit.payer.clone();
    let identities = Arc::clone(&server.gate.app.identities);
    let keys = Box::new(StoredKeys { identities, payer: payer.clone() });
    let (transport, opened) = settings.accept(socket, keys);
    let mut transport = Box::pin(transport);
    let handshake = throttled(&mut transport, &payer, Some(&server.handshake_turn));
    let link = tokio::select! {
        biased;
        Some(link) = opened => Box::new(link),
        _ = timeout(HANDSHAKE_TIME, handshake) => return,
    };
    // The session is never cancelled: it hears that the transport is over, and ends by itself.
    let carry = async {
        throttled(transport, &payer, None).await;
        std::future::pending().await
    };
    tokio::select! {
        biased;
        () = visit::serve(permit, link) => {}
        () = carry => {}
    }
}
