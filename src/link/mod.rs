//! The ways to reach a client. Each turns its own bytes into lines, and replies into bytes.

mod line;
mod pace;
mod prompt_line;
mod stdio;
mod telnet;
#[cfg(feature = "web")]
mod websocket;

use std::io;

pub(crate) use line::{Input, LONGEST_LINE};
pub(crate) use pace::{AddressPace, Paced};
pub(crate) use stdio::Stdio;
pub(crate) use telnet::Telnet;
#[cfg(feature = "web")]
pub(crate) use websocket::WebSocket;

use crate::view::{Reply, Terminal};

pub(crate) trait Link: Send {
    /// Cancel safe: it keeps all that it has read.
    fn listen(&mut self) -> impl Future<Output = Heard> + Send;

    /// Fails with `TimedOut` if the client has stopped reading.
    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send;

    fn terminal(&self) -> Terminal;

    /// Ends the connection so that the client still gets all that was sent.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

pub(crate) enum Heard {
    /// `typed_ahead`: it arrived with an earlier line, so before that line's reply.
    Input {
        input: Input,
        typed_ahead: bool,
    },
    /// Bytes that ended no line. The link may have an answer to them for the next `send`.
    NoLine,
    End,
}
