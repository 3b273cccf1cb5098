//! Clients that have come to the wrong port: knowing them by their first bytes, and telling them
//! the right one in a way that they will show.

use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::MAX_LINE_BYTES;
use crate::timeouts::linger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// What `nc` and `telnet` speak, and all that is none of the others.
    Lines,
    Http,
    Ssh,
    Tls,
    /// The header that a load balancer can put before a client's own bytes.
    Proxy,
}

/// It has line ends in it, and goes on with the word QUIT.
const BINARY_PROXY_HEADER: &[u8] = b"\r\n\r\n\0\r\nQ";
const OPENINGS: [(Protocol, &[&[u8]]); 4] = [
    (Protocol::Tls, &[b"\x16\x03"]),
    (Protocol::Ssh, &[b"SSH-2.0", b"SSH-1.99"]),
    (Protocol::Proxy, &[b"PROXY TCP", b"PROXY UNKNOWN", BINARY_PROXY_HEADER]),
    (
        Protocol::Http,
        &[
            b"GET /",
            b"GET http",
            b"POST /",
            b"PUT /",
            b"HEAD /",
            b"DELETE /",
            b"PATCH /",
            b"OPTIONS ",
            b"CONNECT ",
            b"TRACE /",
        ],
    ),
];

impl Protocol {
    /// Judged from the first bytes, so that a long address cannot hide a request.
    fn of(opening: &[u8]) -> Option<Self> {
        let known = OPENINGS.iter().find(|(_, openings)| openings.contains(&opening));
        match known {
            Some(&(protocol, _)) => Some(protocol),
            None if is_request_line(opening) => Some(Self::Http),
            None => None,
        }
    }

    /// For the log.
    pub fn refusal(self) -> &'static str {
        match self {
            Self::Lines => "refused: it speaks plain lines, on a port for something else",
            Self::Http => "refused: it speaks HTTP, on a port for something else",
            Self::Ssh => "refused: it speaks SSH, on a port for something else",
            Self::Tls => "refused: it speaks TLS, on a port for something else",
            Self::Proxy => "refused: it sent a PROXY protocol header; turn that off in the proxy",
        }
    }

    /// `text` as a last word in this protocol. Nothing can be said in TLS before a handshake.
    pub fn farewell(self, text: &str) -> Vec<u8> {
        match self {
            Self::Lines => format!("{text}\r\n").into(),
            Self::Http => format!(
                "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n{text}\n"
            ).into(),
            Self::Ssh => ssh_disconnect(text),
            Self::Tls | Self::Proxy => Vec::new(),
        }
    }
}

/// `METHOD TARGET HTTP/1.`, and not a sentence that only mentions HTTP.
fn is_request_line(bytes: &[u8]) -> bool {
    let mut words = bytes.split(|&byte| byte == b' ');
    [b" HTTP/1.", b" HTTP/2."].iter().any(|version| bytes.ends_with(*version))
        && words.next().is_some_and(|method| !method.iter().any(u8::is_ascii_lowercase))
        && words.count() == 2
}

/// A version line and a disconnect message, as in RFC 4253, which needs no keys and which `ssh` prints.
fn ssh_disconnect(text: &str) -> Vec<u8> {
    const DISCONNECT_BY_APPLICATION: [u8; 5] = [1, 0, 0, 0, 11];
    const NO_LANGUAGE: [u8; 4] = [0; 4];
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let payload =
        [&DISCONNECT_BY_APPLICATION[..], &length(text.len()), text.as_bytes(), &NO_LANGUAGE]
            .concat();
    // A packet is a multiple of 8 bytes, with at least 4 of padding.
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let header = length(1 + payload.len() + padding);
    [&b"SSH-2.0-Questline\r\n"[..], &header, &[padding as u8], &payload, &vec![0; padding]].concat()
}

/// Looks at a client's first line, a byte at a time.
pub struct Sniffer {
    /// `None` once it has decided.
    opening: Option<Vec<u8>>,
}

impl Default for Sniffer {
    fn default() -> Self {
        Self { opening: Some(Vec::new()) }
    }
}

impl Sniffer {
    /// Gives its verdict once, at the byte that decides it.
    pub fn push(&mut self, byte: u8) -> Option<Protocol> {
        let opening = self.opening.as_mut()?;
        opening.push(byte);
        let has_ended = opening.len() > MAX_LINE_BYTES
            || (opening.first().into_iter().chain([&byte]).any(|byte| b"\r\n".contains(byte))
                && !BINARY_PROXY_HEADER.starts_with(opening));
        let verdict = match Protocol::of(opening) {
            Some(protocol) => protocol,
            None if has_ended => Protocol::Lines,
            None => return None,
        };
        self.opening = None;
        Some(verdict)
    }
}

/// The ports of the ways in that are open.
#[derive(Clone, Debug, Default)]
pub struct Ports {
    pub telnet: u16,
    pub ssh: Option<u16>,
    pub tls: Option<u16>,
    pub web: Option<u16>,
    pub is_https: bool,
}

impl Ports {
    /// Where a client that speaks `protocol` should go.
    pub fn directions(&self, protocol: Protocol) -> String {
        let Self { telnet, ssh, tls, web, is_https } = self;
        let advice = match (protocol, ssh, web) {
            (Protocol::Ssh, Some(port), _) => format!("For SSH, use port {port}."),
            (Protocol::Http, _, Some(port)) => {
                format!(
                    "For the page, use {}:// and port {port}.",
                    if *is_https { "https" } else { "http" }
                )
            }
            _ => {
                let tls = tls.map(|port| format!(", or {port} with TLS")).unwrap_or_default();
                format!("For nc or telnet, use port {telnet}{tls}.")
            }
        };
        format!("This is Questline, but the wrong port. {advice}")
    }
}

/// Tells a client that speaks another protocol `why` it cannot stay.
pub async fn turn_away(socket: &mut TcpStream, spoken: Protocol, why: &str) {
    let close = async {
        socket.write_all(&spoken.farewell(why)).await?;
        socket.shutdown().await?;
        io::copy(socket, &mut io::sink()).await
    };
    Box::pin(linger(close)).await;
}
