//! The ways to reach a client. Each turns its own bytes into lines, and replies into bytes.

mod console;
mod editor;
mod escape;
mod foreign;
#[cfg(any(feature = "ssh", feature = "web"))]
mod heartbeat;
mod line;
mod rate_limited;
#[cfg(feature = "ssh")]
pub(crate) mod ssh;
mod stdio;
mod telnet;
#[cfg(feature = "web")]
mod websocket;
mod write_timeout;

use std::io;

pub(crate) use foreign::{Ports, Protocol, Sniffer};
pub(crate) use rate_limited::RateLimited;
pub(crate) use stdio::Stdio;
#[cfg(any(feature = "tls", feature = "web"))]
pub(crate) use telnet::Stream;
pub(crate) use telnet::Telnet;
#[cfg(feature = "web")]
pub(crate) use websocket::WebSocket;

use crate::identity::secret::PublicKey;
use crate::view::{Reply, Terminal};

/// A line holds this many bytes, without its end.
pub(crate) const MAX_LINE_BYTES: usize = 1024;

pub(crate) trait Link: Send {
    /// What the client brought along as it connected. It is asked for once.
    fn arrival(&mut self) -> Option<Arrival> {
        None
    }

    /// Cancel safe: it keeps all that it has read.
    fn listen(&mut self) -> impl Future<Output = Heard> + Send;

    /// Fails with `TimedOut` if the client has stopped reading.
    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send;

    fn terminal(&self) -> Terminal;

    /// Ends the connection so that the client still gets all that was sent.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

#[derive(Default)]
pub(crate) struct Arrival {
    /// A key that the client has proved is its own.
    pub key: Option<PublicKey>,
    /// To run in place of showing the first screen.
    pub line: Option<String>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(String),
    TooLong,
    /// Tab in the editor, with all that stands before the cursor.
    Complete(String),
    /// Ctrl-C, or another request for a fresh prompt.
    Interrupt,
    /// Ctrl-D on an empty line.
    Quit,
    /// The client will show the password that is being asked for.
    WillNotHide,
    /// A directory of telnet games has asked about the server.
    Mssp,
    /// Another protocol than this link's. This says which, for the log.
    Foreign(&'static str),
}

impl Input {
    /// Whether the client pressed Enter.
    fn is_line(&self) -> bool {
        matches!(self, Self::Line(_) | Self::TooLong)
    }
}
