//! The link for `ssh`: one session channel, with our editor if the client asked for a terminal.
//!
//! The library's own future, the *transport*, owns the socket and calls `Handler`. It stops sending
//! while a handler waits, so the handler never does: what is typed goes through `Keyboard`.

mod accept;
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
use russh::ChannelId;
use russh::server::Handle;
use tokio::time::timeout;
use tokio_util::codec::Decoder;

use crate::console::Console;
use crate::editor::Features;
use crate::{Arrival, Cue, Editing, Link, LinkEvent, Reply, Terminal, WriteTimeout};
use handler::{Opened, Pty};
use keyboard::{End, Keyboard};

pub use accept::{KnownKeys, Settings};

/// A write that has waited this long may be waiting for a window-adjust message.
const STALL: Duration = Duration::from_millis(50);
/// The timeout starts again with each part taken, so a slow line can carry a long reply.
const MAX_WRITE_BYTES: usize = 16 << 10;
/// How long a close waits for the client to take the rest and hang up. Unlike a plain socket, SSH
/// sends nothing more once it is dropped.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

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
        let mut end = None;
        if self.unread.is_empty() {
            end = self.keyboard.read(&mut self.unread).await.err();
            if end.is_none() {
                self.is_fresh = true;
            }
        }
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
