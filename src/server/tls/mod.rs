//! TLS, for the line protocol and for the page.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use net::{Acceptor, CertificateSource, Protocol, Stream, Telnet, accept_each};
use protocol::WayIn;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::throttle::throttled;
use super::{Server, visit, wrong_port};
use crate::cost::Payer;

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// Handshakes under way only to say why a client is refused.
const MAX_REFUSALS: usize = 16;

#[derive(Clone)]
pub(crate) struct Tls {
    acceptor: Arc<Acceptor>,
    refusals: Arc<Semaphore>,
}

impl Tls {
    pub(crate) fn load(source: CertificateSource) -> anyhow::Result<Self> {
        let acceptor = Arc::new(Acceptor::load(source)?);
        Ok(Self { acceptor, refusals: Semaphore::new(MAX_REFUSALS).into() })
    }

    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub(crate) fn has_certificate(&self) -> bool {
        self.acceptor.has_certificate()
    }

    /// Hold it through a handshake that is only for saying no. Without one, just close the socket.
    pub(crate) fn turn_to_refuse(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.refusals).try_acquire_owned().ok()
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
            accepted.inspect_err(|error| tracing::debug!(%error, "a TLS handshake failed")).ok()?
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
                if let Some(_refusing) = self.turn_to_refuse()
                    && let Some(link) = open(server.payer(peer)).await
                {
                    Box::pin(visit::refuse(gate, *link, why)).await;
                }
            }
        }
    }
}
