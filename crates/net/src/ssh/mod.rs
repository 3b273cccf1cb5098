//! The link for `ssh`: one session channel, with our editor if the client asked for a terminal.
//!
//! The library's own future, the *transport*, owns the socket and calls `Handler`. It stops sending
//! while a handler waits, so the handler never does: what is typed goes through `Keyboard`.

mod handler;
pub mod host_key;
mod key_search;
mod keyboard;
mod liveness;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};
use russh::keys::PrivateKey;
use russh::server::{Config, Handle};
use russh::{ChannelId, Error, MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::codec::Decoder;
use tokio_util::io::InspectReader;

use crate::console::Console;
use crate::editor::Features;
use crate::{
    Arrival, Cue, Editing, Link, LinkEvent, Ports, PublicKey, Reply, Terminal, WriteTimeout,
};
use handler::{Handler, Opened, Pty, Software};
use keyboard::{End, Keyboard};
use liveness::Liveness;

/// How far a client may type ahead of the transport. Its window-adjust messages queue behind that
/// much input, so it is kept small.
const WINDOW: u32 = 2 << 10;
/// A write that has waited this long may be waiting for a window-adjust message.
const STALL: Duration = Duration::from_millis(50);
/// The timeout starts again with each part taken, so a slow line can carry a long reply.
const MAX_WRITE_BYTES: usize = 16 << 10;
/// How long a close waits for the client to take the rest and hang up. Unlike a plain socket, SSH
/// sends nothing more once it is dropped.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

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
        let (tell, opened) = oneshot::channel();
        let (reader, writer) = socket.into_split();
        let liveness = Arc::new(Liveness::default());
        let (told, watched) = (Arc::clone(&liveness), Arc::clone(&liveness));
        let reader = InspectReader::new(reader, move |_| told.note_input());
        let stream = tokio::io::join(keyboard.holding_back(reader), writer);
        let handler = Handler::new(Arc::clone(&keyboard), Software::of(&opening), known_keys, tell);
        let transport = async move {
            // Both futures are large, and boxed so that only the one in use takes up memory.
            let start = Box::pin(russh::server::start_stream(config, stream, handler));
            let run = start.and_then(|(handle, running)| {
                Box::pin(async {
                    tokio::select! {
                        biased;
                        ended = running => ended,
                        () = watched.lost(handle) => Err(Error::KeepaliveTimeout),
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

pub struct Ssh {
    handle: Handle,
    channel: ChannelId,
    arrival: Option<Arrival>,
    pty: Option<Pty>,
    keyboard: Arc<Keyboard>,
    unread: BytesMut,
    /// No line has been handed over since `unread` was filled.
    is_fresh: bool,
    console: Console,
    write_timeout: WriteTimeout,
    has_failed: bool,
}

impl Ssh {
    fn new(opened: Opened, keyboard: Arc<Keyboard>, write_timeout: WriteTimeout) -> Self {
        let Opened { handle, channel, arrival, pty } = opened;
        let mut console = Console::default();
        if let Some(pty) = pty {
            console.start_editing(pty.features);
        }
        Self {
            handle,
            channel,
            arrival: Some(arrival),
            pty,
            keyboard,
            unread: BytesMut::new(),
            is_fresh: false,
            console,
            write_timeout,
            has_failed: false,
        }
    }

    async fn write(&self, text: String) -> io::Result<()> {
        let mut bytes = Bytes::from(text);
        while !bytes.is_empty() {
            let part = bytes.split_to(bytes.len().min(MAX_WRITE_BYTES));
            let send = async {
                let mut sending = pin!(self.handle.data(self.channel, part));
                loop {
                    match timeout(STALL, &mut sending).await {
                        Ok(sent) => break sent,
                        Err(_) => self.keyboard.raise_limit(),
                    }
                }
            };
            let sent = self.write_timeout.run(send).await?;
            sent.map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(())
    }
}

impl Link for Ssh {
    fn arrival(&mut self) -> Option<Arrival> {
        self.arrival.take()
    }

    async fn listen(&mut self) -> LinkEvent {
        let end = if self.unread.is_empty() {
            self.keyboard.read(&mut self.unread).await.inspect(|()| self.is_fresh = true).err()
        } else {
            None
        };
        let input = match end {
            None => self.console.decode(&mut self.unread).ok().flatten(),
            Some(End::Finished) => self.console.remainder(),
            // A partial line is dropped, since it could read as a different move.
            Some(End::CutOff) => None,
        };
        match input {
            Some(input) => {
                self.console.note_echo_of(&input);
                let typed_ahead = input.is_line() && !std::mem::take(&mut self.is_fresh);
                LinkEvent::Input { input, typed_ahead }
            }
            None if end.is_some() => LinkEvent::End,
            None => LinkEvent::NoLine,
        }
    }

    async fn send(&mut self, reply: Reply) -> io::Result<()> {
        self.has_failed |= reply.cue == Some(Cue::Failed);
        let text = self.console.lay_out(reply, self.keyboard.width());
        self.write(text).await
    }

    fn terminal(&self) -> Terminal {
        Terminal {
            colour: self.pty.is_some_and(|pty| pty.features > Features::Dumb),
            width: self.keyboard.width(),
            hides_passwords: self.pty.is_some(),
            is_encrypted: true,
            editing: if self.pty.is_some() { Editing::Always } else { Editing::Never },
            is_json: false,
        }
    }

    /// Without an exit status, `ssh` would report a failure of its own.
    async fn close(&mut self) {
        let final_output = self.console.stop_editing();
        let close = async {
            self.write(final_output).await.ok()?;
            self.handle.exit_status_request(self.channel, self.has_failed.into()).await.ok()?;
            self.handle.eof(self.channel).await.ok()?;
            self.handle.close(self.channel).await.ok()?;
            while self.keyboard.discard().await {}
            Some(())
        };
        let _ = timeout(DRAIN_TIMEOUT, close).await;
    }
}
