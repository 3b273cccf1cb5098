//! The link for `nc` and `telnet`, over any stream of bytes. Only this file does I/O.

mod codec;
mod inbound;
mod options;
mod stream;
#[cfg(test)]
mod tests;

use std::io;
use std::time::Duration;

use futures::FutureExt;
use inbound::Inbound;
use options::{GA, IAC};
use stream::Stream;
use tokio::io::AsyncWriteExt;
use tokio::time::{timeout, timeout_at};

use super::prompt_line::PromptLine;
use super::{Heard, Link};
use crate::config::Limits;
use crate::view::{Prompt, Reply, Terminal};

/// How long a close waits for the client to close its own side.
const LINGER: Duration = Duration::from_secs(1);

pub(crate) struct Telnet<S> {
    stream: S,
    inbound: Inbound,
    prompt_line: PromptLine,
    /// How long the client may leave a reply unread.
    patience: Option<Duration>,
}

impl<S: Stream> Telnet<S> {
    pub(crate) fn new(stream: S, limits: &Limits) -> Self {
        let patience = limits.unread_seconds.duration();
        Self { stream, inbound: Inbound::default(), prompt_line: PromptLine::default(), patience }
    }

    async fn read(&mut self) {
        let is_telnet = self.inbound.options().is_telnet;
        let read = self.stream.read_into(self.inbound.buffer(), is_telnet).await;
        self.inbound.note_read(&read);
    }

    /// Patience starts again with each part taken, so a slow line can carry a long reply.
    async fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            // Nearly every reply fits the socket at once, and so needs no timer.
            let written = match (self.stream.write(bytes).now_or_never(), self.patience) {
                (Some(written), _) => written?,
                (None, Some(patience)) => {
                    Box::pin(timeout(patience, self.stream.write(bytes))).await??
                }
                (None, None) => self.stream.write(bytes).await?,
            };
            bytes = bytes.get(written..).filter(|_| written > 0).ok_or(io::ErrorKind::WriteZero)?;
        }
        self.stream.flush().await
    }
}

impl<S: Stream> Link for Telnet<S> {
    async fn listen(&mut self) -> Heard {
        let mut heard = self.inbound.next();
        if heard.is_none() {
            match self.inbound.probe_deadline() {
                Some(deadline) => drop(Box::pin(timeout_at(deadline, self.read())).await),
                None => self.read().await,
            }
            heard = self.inbound.next();
        }
        if let Some(Heard::Input { input, .. }) = &heard
            && !self.inbound.options().is_hiding()
        {
            self.prompt_line.note_echo_of(input);
        }
        heard.unwrap_or(Heard::NoLine)
    }

    /// Any telnet answers that are due go out first, in the same write.
    async fn send(&mut self, reply: Reply) -> io::Result<()> {
        let options = self.inbound.options_mut();
        options.answers_only = reply.json;
        if !reply.is_empty() {
            options.hide_typing(reply.prompt == Some(Prompt::Password));
        }
        let go_ahead = reply.prompt.is_some() && options.is_telnet && !reply.json;
        // UTF-8 has no byte 255, so text needs no escaping.
        let mut bytes = self.prompt_line.lay_out(reply).into_bytes();
        if !options.outbox.is_empty() {
            bytes.splice(..0, std::mem::take(&mut options.outbox));
        }
        if go_ahead {
            bytes.extend([IAC, GA]);
        }
        self.write(&bytes).await
    }

    fn terminal(&self) -> Terminal {
        self.inbound.options().terminal
    }

    /// Closing with input unread would send a reset, and the client would lose our last words.
    async fn close(&mut self) {
        if self.stream.shutdown().await.is_ok() {
            let drain = async {
                while self.inbound.discard() {
                    self.read().await;
                }
            };
            let _ = timeout(LINGER, drain).await;
        }
    }
}
