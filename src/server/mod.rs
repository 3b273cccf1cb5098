//! Gives each connection a task of its own, whatever its way in, and stops them all cleanly.

mod gate;
mod listener;
#[cfg(test)]
mod tests;
mod visit;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use gate::Gate;
#[cfg(feature = "web")]
pub(crate) use gate::origin;
pub(crate) use listener::{accept_each, listen};
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use visit::visit;

use crate::hub::Hub;
use crate::link::{Link, Telnet};

/// How long a stop waits for goodbyes to be taken.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct Server {
    gate: Arc<Gate>,
    visits: TaskTracker,
}

impl Server {
    pub(crate) fn new(hub: &Arc<Hub>) -> Self {
        Self { gate: Gate::new(Arc::clone(hub)), visits: TaskTracker::new() }
    }

    /// Passes a link through the gate, and serves it to its end.
    pub(crate) fn receive(&self, peer: SocketAddr, link: impl Link + 'static) {
        self.visits.spawn(visit(Arc::clone(&self.gate), peer, Box::new(link)));
    }

    pub(crate) async fn serve_telnet(&self, listener: TcpListener) -> Infallible {
        let limits = &self.gate.hub.limits;
        accept_each(listener, |socket, peer| self.receive(peer, Telnet::new(socket, limits))).await
    }

    /// Tells everyone, and gives them a moment to take it.
    pub(crate) async fn stop(self) {
        tracing::info!("stopping");
        self.gate.hub.online.stop();
        self.visits.close();
        let _ = timeout(GRACE, self.visits.wait()).await;
    }
}
