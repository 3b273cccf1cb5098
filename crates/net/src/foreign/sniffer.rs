//! Knows a client's protocol by its first bytes.

use super::Protocol;
use crate::MAX_LINE_BYTES;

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
        let verdict = match recognise(opening) {
            Some(protocol) => protocol,
            None if has_ended(opening) => Protocol::Lines,
            None => return None,
        };
        self.opening = None;
        Some(verdict)
    }
}

/// Judged from the first bytes, so that a long address cannot hide a request.
fn recognise(opening: &[u8]) -> Option<Protocol> {
    match OPENINGS.iter().find(|(_, openings)| openings.contains(&opening)) {
        Some(&(protocol, _)) => Some(protocol),
        None if is_request_line(opening) => Some(Protocol::Http),
        None => None,
    }
}

/// `METHOD TARGET HTTP/1.`, and not a sentence that only mentions HTTP.
fn is_request_line(bytes: &[u8]) -> bool {
    let mut words = bytes.split(|&byte| byte == b' ');
    [b" HTTP/1.", b" HTTP/2."].iter().any(|version| bytes.ends_with(*version))
        && words.next().is_some_and(|method| !method.iter().any(u8::is_ascii_lowercase))
        && words.count() == 2
}

/// Whether the first line is over, or too long to be one.
fn has_ended(opening: &[u8]) -> bool {
    if BINARY_PROXY_HEADER.starts_with(opening) {
        return false;
    }
    // A line end at the very start was let pass as the possible start of that header.
    opening.len() > MAX_LINE_BYTES || matches!(opening, [b'\r' | b'\n', ..] | [.., b'\r' | b'\n'])
}
