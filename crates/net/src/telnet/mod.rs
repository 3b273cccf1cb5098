//! The link for `nc` and `telnet`, over any stream of bytes. Only this file does I/O.

mod codec;
mod commands;
mod inbound;
mod offer;
mod options;
mod stream;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use tokio::io::AsyncWriteExt;
use tokio::time::timeout_at;

use crate::timeouts::linger;
use crate::{Cue, Link, LinkEvent, Ports, Protocol, Reply, Terminal, WriteTimeout};
use commands::{GA, IAC};
use inbound::Inbound;

pub use stream::Stream;

pub struct Telnet<S> {
    stream: S,
    inbound: Inbound,
    write_timeout: WriteTimeout,
    ports: Arc<Ports>,
}

impl<S: Stream> Telnet<S> {
    pub fn new(stream: S, write_timeout: WriteTimeout, ports: &Arc<Ports>) -> Self {
        let ports = Arc::clone(ports);
        Self { stream, inbound: Inbound::default(), write_timeout, ports }
    }

    async fn read(&mut self) {
        let is_telnet = self.inbound.codec.options.is_telnet;
        let read = self.stream.read_into(self.inbound.buffer(), is_telnet).await;
        self.inbound.note_read(&read);
    }

    /// The timeout starts again with each part taken, so a slow line can carry a long reply.
    async fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let written = self.write_timeout.run(self.stream.write(bytes)).await??;
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            bytes = &bytes[written..];
        }
        self.write_timeout.run(self.stream.flush()).await?
    }

    /// The first screen has gone out already, so a browser will show nothing that follows it.
    fn directions(&self, protocol: Protocol) -> Vec<u8> {
        let spoken = if protocol == Protocol::Http { Protocol::Lines } else { protocol };
        let farewell = spoken.farewell(&self.ports.directions(protocol));
        if farewell.is_empty() { farewell } else { [b"\r\n", &farewell[..]].concat() }
    }
}

impl<S: Stream> Link for Telnet<S> {
    async fn listen(&mut self) -> LinkEvent {
        let mut heard = self.inbound.next();
        if heard.is_none() {
            match self.inbound.probe_deadline() {
                Some(deadline) => drop(Box::pin(timeout_at(deadline, self.read())).await),
                None => self.read().await,
            }
            heard = self.inbound.next();
        }
        heard.unwrap_or(LinkEvent::NoLine)
    }

    /// Any telnet answers that are due go out first, in the same write.
    async fn send(&mut self, reply: Reply) -> io::Result<()> {
        let codec::Codec { options, console, .. } = &mut self.inbound.codec;
        options.prepare_for(&reply);
        if let Some(Cue::Mssp(variables)) = &reply.cue {
            options.send_mssp(variables);
        }
        match (options.editor(), console.is_editing()) {
            (Some(features), false) => console.start_editing(features),
            (None, true) => options.outbox.extend(console.stop_editing().bytes()),
            _ => {}
        }
        let go_ahead = reply.prompt.is_some() && options.wants_go_ahead();
        // UTF-8 has no byte 255, so text needs no escaping.
        let mut bytes = console.lay_out(reply, options.terminal().width).into_bytes();
        if !options.outbox.is_empty() {
            bytes.splice(..0, std::mem::take(&mut options.outbox));
        }
        if go_ahead {
            bytes.extend([IAC, GA]);
        }
        self.write(&bytes).await
    }

    fn terminal(&self) -> Terminal {
        Terminal { is_encrypted: S::IS_ENCRYPTED, ..self.inbound.codec.options.terminal() }
    }

    async fn close(&mut self) {
        let last_bytes = match self.inbound.codec.foreign {
            Some(protocol) => self.directions(protocol),
            None => self.inbound.codec.console.stop_editing().into_bytes(),
        };
        let close = async {
            self.write(&last_bytes).await?;
            self.stream.shutdown().await?;
            while self.inbound.discard() {
                self.read().await;
            }
            io::Result::Ok(())
        };
        linger(close).await;
    }
}
