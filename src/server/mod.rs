//! Accepts connections, gives each a session, and stops cleanly.

mod door;
mod listener;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use door::{Admission, Door, origin};
pub(crate) use listener::listen;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use crate::hub::Hub;
use crate::link::Link;
use crate::session::Session;

const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// How long a stop waits for goodbyes to be taken.
const GRACE: Duration = Duration::from_secs(3);
/// Connections that can be closing at one time without counting toward any limit.
const MOST_CLOSING: usize = 256;
const SWEEP_EVERY: Duration = Duration::from_secs(3_600);

struct Server {
    hub: Arc<Hub>,
    door: Arc<Door>,
    closing: Arc<Semaphore>,
    tasks: TaskTracker,
}

/// Serves until `stop` resolves, tells everyone, and returns what `stop` gave.
pub(crate) async fn serve<T>(
    listener: TcpListener,
    hub: Arc<Hub>,
    stop: impl Future<Output = T>,
) -> T {
    let closing = Arc::new(Semaphore::new(MOST_CLOSING));
    let server = Arc::new(Server { hub, door: Arc::default(), closing, tasks: TaskTracker::new() });
    let stopped = tokio::select! {
        stopped = stop => stopped,
        never = server.accept(listener) => match never {},
        never = server.sweep() => match never {},
    };
    tracing::info!("stopping");
    server.hub.people.dismiss_all("The server is stopping.");
    server.tasks.close();
    let _ = timeout(GRACE, server.tasks.wait()).await;
    stopped
}

impl Server {
    async fn accept(self: &Arc<Self>, listener: TcpListener) -> std::convert::Infallible {
        let mut failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    failing = false;
                    self.receive(stream, peer);
                }
                Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
                // Out of descriptors, most likely. Clients wait in the backlog until one is free.
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now; is the limit on open files too low?");
                    }
                    sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    /// A ban is checked against the store first, in a task, so that no other arrival waits for it.
    fn receive(self: &Arc<Self>, stream: TcpStream, peer: SocketAddr) {
        let is_banned = self.hub.is_banned(origin(peer.ip()));
        let Some(permit) =
            is_banned.then(|| Arc::clone(&self.closing).try_acquire_owned().ok()).flatten()
        else {
            return self.admit(stream, peer);
        };
        let server = Arc::clone(self);
        self.tasks.spawn(async move {
            let _ = server.hub.reread_bans().await;
            drop(permit);
            server.admit(stream, peer);
        });
    }

    fn admit(&self, stream: TcpStream, peer: SocketAddr) {
        let address = origin(peer.ip());
        let admission = match self.hub.is_banned(address) {
            true => Err("This address is banned from this server. Only a host can lift that."),
            false => self.door.admit(address, &self.hub.limits),
        };
        match admission {
            Ok(admission) => {
                let session = Session::new(&self.hub, Link::new(stream, &self.hub.limits), address);
                self.tasks.spawn(visit(session, peer, admission, Arc::clone(&self.closing)));
            }
            Err(why) => {
                tracing::warn!(%peer, why, "refused");
                self.refuse(stream, why);
            }
        }
    }

    /// Everyone is told why, since a new socket has room for a line. Only so many are waited for.
    fn refuse(&self, stream: TcpStream, why: &str) {
        let _ = SockRef::from(&stream).send(format!("{why}\r\n").as_bytes());
        if let Ok(permit) = Arc::clone(&self.closing).try_acquire_owned() {
            let link = Link::new(stream, &self.hub.limits);
            self.tasks.spawn(async move {
                link.close().await;
                drop(permit);
            });
        }
    }

    async fn sweep(&self) -> std::convert::Infallible {
        let kept_for = self.hub.limits.guest_days.duration().unwrap_or(SWEEP_EVERY);
        loop {
            sleep(kept_for.clamp(Duration::from_secs(1), SWEEP_EVERY)).await;
            // The store has logged any failure, and the next round tries again.
            let _ = self.hub.sweep().await;
        }
    }
}

async fn visit(
    mut session: Box<Session>,
    peer: SocketAddr,
    admission: Admission,
    closing: Arc<Semaphore>,
) {
    tracing::info!(%peer, player = ?session.name().as_str(), "arrived");
    let why = session.serve().await;
    let name = session.name();
    let (mut link, last_words) = session.into_link();
    tracing::info!(%peer, player = ?name.as_str(), why, "left");
    if Box::pin(link.send(&last_words, false)).await.is_ok() {
        // The place is given up before the close, so that whoever sees it can connect again.
        let permit = closing.try_acquire();
        let _kept = permit.is_err().then_some(admission);
        Box::pin(link.close()).await;
    }
}
