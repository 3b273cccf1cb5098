//! The ways to reach a client: telnet, SSH, WebSocket, and standard input and output.
//!
//! Each is a [`Link`], which turns its own bytes into lines, and replies into bytes. This crate knows
//! no game, no command and no player. Every buffer in it has a bound.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod console;
mod counts;
mod editor;
mod escape;
mod foreign;
#[cfg(any(feature = "ssh", feature = "websocket"))]
mod heartbeat;
mod line;
mod listener;
mod reply;
#[cfg(feature = "ssh")]
pub mod ssh;
mod stdio;
mod telnet;
mod terminal;
mod text;
mod timeouts;
#[cfg(feature = "tls")]
mod tls;
#[cfg(feature = "websocket")]
mod websocket;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

pub use counts::{ConnectionCounts, Counted, LimitReached};
pub use foreign::{Ports, Protocol, Sniffer, turn_away};
pub use listener::{accept_each, listen};
pub use reply::{Cue, LinePrompt, Reply};
pub use stdio::Stdio;
pub use telnet::{Stream, Telnet};
pub use terminal::{DEFAULT_WIDTH, Editing, Terminal};
pub use text::clean;
pub use timeouts::WriteTimeout;
#[cfg(feature = "tls")]
pub use tls::Acceptor;
#[cfg(feature = "websocket")]
pub use websocket::WebSocket;

/// The line by which a directory of telnet games asks about a server, if it speaks no telnet.
pub const MSSP_REQUEST: &str = "MSSP-REQUEST";

/// A line holds this many bytes, without its end.
pub const MAX_LINE_BYTES: usize = 1024;

pub trait Link: Send {
    /// What the client brought along as it connected. It is asked for once.
    fn arrival(&mut self) -> Option<Arrival> {
        None
    }

    /// The web page's address as this client reached it, if that is the one for their links.
    fn page_url(&self) -> Option<Arc<str>> {
        None
    }

    /// Cancel safe: it keeps all that it has read.
    fn listen(&mut self) -> impl Future<Output = LinkEvent> + Send;

    /// Fails with `TimedOut` if the client has stopped reading.
    fn send(&mut self, reply: Reply) -> impl Future<Output = io::Result<()>> + Send;

    fn terminal(&self) -> Terminal;

    /// Ends the connection so that the client still gets all that was sent.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

/// The SHA-256 fingerprint of an SSH key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(pub [u8; 32]);

/// Where a server's TLS certificate comes from.
pub enum CertificateSource {
    Files(CertificateFiles),
    Acme(AcmeSettings),
}

/// The PEM files of a certificate chain and its private key.
pub struct CertificateFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

/// What it takes to get a certificate from an authority such as Let's Encrypt.
pub struct AcmeSettings {
    pub domain: String,
    /// The authority's address.
    pub directory: String,
    /// A PEM file with the root that its own HTTPS is trusted by, in place of the public roots.
    pub root: Option<PathBuf>,
    /// Where the account and the certificates are kept.
    pub folder: PathBuf,
}

#[derive(Default)]
pub struct Arrival {
    /// A key that the client has proved is its own.
    pub key: Option<PublicKey>,
    /// A command to run in place of showing the first screen.
    pub line: Option<String>,
}

pub enum LinkEvent {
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
pub enum Input {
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
