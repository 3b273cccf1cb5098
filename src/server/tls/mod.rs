//! TLS, for the line protocol and for the page.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use net::{Acceptor, CertificateFiles, Protocol, Stream, Telnet, accept_each};
use protocol::WayIn;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::throttle::throttled;
use super::{Server, visit, wrong_port};
use crate::cost::Payer;

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// Handshakes under way only to say why the gate has refused. Past this, the socket is just closed.
const MAX_REFUSALS: usize = 16;

#[derive(Clone)]
pub(crate) struct Tls {
    acceptor: Acceptor,
    refusals: Arc<Semaphore>,
}

impl Tls {
    pub(crate) fn load(files: CertificateFiles) -> anyhow::Result<Self> {
        Ok(Self { acceptor: Acceptor::load(files)?, refusals: Semaphore::new(MAX_REFUSALS).into() })
    }

    pub(crate) async fn keep_renewing(&self) -> Infallible {
        self.acceptor.keep_renewing().await
    }

    /// `None` for a client that stalls, fails, or speaks something else.
    pub(crate) async fn handshake(
        &self,
        server: &Server,
        mut socket: TcpStream,
        payer: &Payer,
    ) -> Option<impl Stream + use<>> {
        let handshake = async {
            if !wrong_port::speaks(server, Protocol::Tls, &mut socket).await {
                return None;
            }
            let accepted =
                throttled(self.acceptor.handshake(socket), payer, Some(&server.handshake_turn))
                    .await;
            accepted.inspect_err(|error| tracing::debug!(%error, "a TLS handshake failed")).ok()
        };
        Box::pin(timeout(HANDSHAKE_TIME, handshake)).await.ok()?
    }

    pub(crate) async fn serve(&self, listener: TcpListener, server: &Server) -> Infallible {
        accept_each(listener, |socket, peer| {
            server.spawn(peer, WayIn::Tls, self.clone().receive(server.clone(), socket, peer));
        })
        .await
    }

    async fn receive(self, server: Server, socket: TcpStream, peer: SocketAddr) {
        let Server { gate, ports, .. } = &server;
        let open = async |payer: Payer| {
            let stream = self.handshake(&server, socket, &payer).await?;
            Some(Box::new(Telnet::new(stream, gate.app.config.limits.write_timeout(), ports)))
        };
        match gate.admit(peer, WayIn::Tls).await {
            Ok(permit) => {
                if let Some(link) = open(permit.payer.clone()).await {
                    visit::serve(permit, link).await;
                }
            }
            // The reason can be told only after a handshake.
            Err(why) => {
                if let Ok(_refusing) = self.refusals.try_acquire()
                    && let Some(link) = open(server.payer(peer)).await
                {
                    Box::pin(visit::refuse(gate, *link, why)).await;
                }
            }
        }
    }
}
