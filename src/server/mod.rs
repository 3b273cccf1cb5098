//! Gives each connection a task of its own, whatever its way in, and stops them all cleanly. It
//! never reads a command: the session does.

pub(crate) mod claim_file;
mod directions;
mod gate;
mod ports;
mod rate_limited;
pub(crate) mod run;
mod sockets;
#[cfg(feature = "ssh")]
mod ssh;
#[cfg(test)]
mod tests;
#[cfg(any(feature = "ssh", feature = "tls"))]
mod throttle;
#[cfg_attr(not(feature = "tls"), path = "tls/absent.rs")]
mod tls;
mod visit;
#[cfg(any(feature = "ssh", feature = "tls", feature = "web"))]
pub(crate) mod wrong_port;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use net::{Link, Ports, Telnet, accept_each};
use protocol::WayIn;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use crate::app::App;
use gate::Gate;
use visit::visit;

pub(crate) use directions::Audience;
#[cfg(feature = "web")]
pub(crate) use gate::origin;
pub(crate) use rate_limited::RateLimited;
pub use run::{Listeners, run};
pub(crate) use tls::Tls;

/// How long a stop waits for clients to read their goodbyes.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct Server {
    gate: Arc<Gate>,
    visits: TaskTracker,
    ports: Arc<Ports>,
    #[cfg(any(feature = "ssh", feature = "tls"))]
    handshake_turn: Arc<tokio::sync::Mutex<()>>,
}

impl Server {
    pub(crate) fn new(app: &Arc<App>, ports: Ports) -> Self {
        Self {
            gate: Gate::new(Arc::clone(app)),
            visits: TaskTracker::new(),
            ports: Arc::new(ports),
            #[cfg(any(feature = "ssh", feature = "tls"))]
            handshake_turn: Arc::default(),
        }
    }

    #[cfg(feature = "web")]
    pub(crate) fn app(&self) -> &App {
        &self.gate.app
    }

    /// Who pays for what a peer causes before it has passed the gate.
    #[cfg(any(feature = "ssh", feature = "tls", feature = "web"))]
    pub(crate) fn payer(&self, peer: SocketAddr) -> crate::cost::Payer {
        self.gate.app.ledger.payer(gate::origin(peer.ip()))
    }

    /// Passes a link through the gate, and serves it to its end.
    pub(crate) fn receive(&self, peer: SocketAddr, way_in: WayIn, link: impl Link + 'static) {
        self.spawn(peer, way_in, visit(Arc::clone(&self.gate), peer, way_in, Box::new(link)));
    }

    /// Gives a connection its task, which a stop waits for, and its span in the log.
    fn spawn(
        &self,
        peer: SocketAddr,
        way_in: WayIn,
        visit: impl Future<Output = ()> + Send + 'static,
    ) {
        self.visits.spawn(visit.instrument(tracing::debug_span!("connection", %peer, ?way_in)));
    }

    pub(crate) async fn serve_telnet(&self, listener: TcpListener) -> Infallible {
        let link =
            |socket| Telnet::new(socket, self.gate.app.config.limits.write_timeout(), &self.ports);
        accept_each(listener, |socket, peer| self.receive(peer, WayIn::Telnet, link(socket))).await
    }

    /// Says goodbye to every client, and waits a moment for their connections to close.
    pub(crate) async fn stop(self) {
        tracing::info!("stopping");
        self.gate.app.identities.online.stop();
        self.visits.close();
        let _ = timeout(GRACE, self.visits.wait()).await;
    }
}
