//! From a socket to a session: the library's settings, and the transport that runs a connection.

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};
use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{Error, MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio_util::io::InspectReader;

use super::handler::{Handler, Software};
use super::keyboard::Keyboard;
use super::liveness::Liveness;
use super::{Ssh, key_search};
use crate::{Ports, PublicKey, WriteTimeout};

/// How far a client may type ahead of the transport. Its window-adjust messages queue behind that
/// much input, so it is kept small.
const WINDOW: u32 = 2 << 10;

/// The keys that bring someone back.
pub trait KnownKeys: Send + Sync + 'static {
    fn has(&self, key: PublicKey) -> BoxFuture<'_, bool>;
}

/// What all connections share.
pub struct Settings {
    config: Arc<Config>,
    write_timeout: WriteTimeout,
}

impl Settings {
    pub fn new(host_key: PrivateKey, write_timeout: WriteTimeout, ports: &Ports) -> Self {
        // Someone who comes here with nc is shown this line.
        let greeting = format!("SSH-2.0-Questline (for nc or telnet, use port {})", ports.telnet);
        let config = Config {
            server_id: SshId::Standard(greeting.into()),
            keys: vec![host_key],
            methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
            // There is no secret to guess.
            auth_rejection_time: Duration::ZERO,
            max_auth_attempts: 2 * key_search::MAX_OFFERS,
            window_size: WINDOW,
            maximum_packet_size: WINDOW,
            event_buffer_size: 4,
            // The session has its own deadlines.
            inactivity_timeout: None,
            ..Config::default()
        };
        Self { config: Arc::new(config), write_timeout }
    }

    /// Returns the transport, which must be run for as long as the connection is wanted, and the
    /// link, which comes once the client has asked for a session.
    pub fn accept(
        &self,
        socket: TcpStream,
        known_keys: Box<dyn KnownKeys>,
    ) -> (impl Future<Output = ()> + Send + use<>, impl Future<Output = Option<Ssh>> + Send + use<>)
    {
        // A client that waits for us to speak first has sent nothing, and counts as `Other`.
        let mut opening = [0; 32];
        let _ = socket.peek(&mut opening).now_or_never();
        let config = Arc::clone(&self.config);
        let write_timeout = self.write_timeout;
        let keyboard = Arc::new(Keyboard::default());
        let (sender, opened) = oneshot::channel();
        let (reader, writer) = socket.into_split();
        let liveness = Arc::new(Liveness::default());
        let reader = InspectReader::new(reader, {
            let liveness = Arc::clone(&liveness);
            move |_| liveness.note_input()
        });
        let stream = tokio::io::join(keyboard.holding_back(reader), writer);
        let handler =
            Handler::new(Arc::clone(&keyboard), Software::of(&opening), known_keys, sender);
        let transport_liveness = Arc::clone(&liveness);
        let transport = async move {
            // Both futures are large, and boxed so that only the one in use takes up memory.
            let start = Box::pin(russh::server::start_stream(config, stream, handler));
            let run = start.and_then(|(handle, running)| {
                Box::pin(async {
                    tokio::select! {
                        biased;
                        ended = running => ended,
                        () = transport_liveness.lost(handle) => Err(Error::KeepaliveTimeout),
                    }
                })
            });
            if let Err(error) = run.await {
                tracing::debug!(%error, "an SSH connection broke off");
            }
        };
        let link = async move {
            let opened = opened.await.ok()?;
            liveness.begin_session();
            Some(Ssh::new(opened, keyboard, write_timeout))
        };
        (transport, link)
    }
}
