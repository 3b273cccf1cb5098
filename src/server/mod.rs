//! Accepts connections, gives each a task of its own, and stops cleanly.

mod gate;
mod listener;
#[cfg(test)]
mod tests;
mod visit;

use std::sync::Arc;
use std::time::Duration;

use gate::Gate;
pub(crate) use listener::listen;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use visit::visit;

use crate::hub::Hub;
use crate::link::Telnet;

/// How long a stop waits for goodbyes to be taken.
const GRACE: Duration = Duration::from_secs(3);

/// Serves until `stop` resolves, tells everyone, and returns what `stop` gave.
pub(crate) async fn serve<T>(
    listener: TcpListener,
    hub: Arc<Hub>,
    stop: impl Future<Output = T>,
) -> T {
    let (gate, tasks) = (Gate::new(Arc::clone(&hub)), TaskTracker::new());
    let accepting = listener::accept_each(listener, |socket, peer| {
        tasks.spawn(visit(Arc::clone(&gate), peer, Box::new(Telnet::new(socket, &hub.limits))));
    });
    let stopped = tokio::select! {
        stopped = stop => stopped,
        never = accepting => match never {},
        never = hub.sweeper.keep_sweeping() => match never {},
    };
    tracing::info!("stopping");
    hub.online.stop();
    tasks.close();
    let _ = timeout(GRACE, tasks.wait()).await;
    stopped
}
