//! Tells a client that has come to the wrong port the right one, in a way that it will show.

mod sniffer;

use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::timeouts::linger;

pub use sniffer::Sniffer;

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

impl Protocol {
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

/// A version line and a disconnect message, as in RFC 4253, which needs no keys and which `ssh` prints.
fn ssh_disconnect(text: &str) -> Vec<u8> {
    const DISCONNECT_BY_APPLICATION: [u8; 5] = [1, 0, 0, 0, 11];
    const NO_LANGUAGE: [u8; 4] = [0; 4];
    const MIN_PADDING: usize = 4;
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let payload =
        [&DISCONNECT_BY_APPLICATION[..], &length(text.len()), text.as_bytes(), &NO_LANGUAGE]
            .concat();
    // With its two lengths, of 4 bytes and of 1, a packet is padded to a multiple of 8.
    let unpadded = 4 + 1 + payload.len();
    let padding = (unpadded + MIN_PADDING).next_multiple_of(8) - unpadded;
    let header = length(1 + payload.len() + padding);
    [&b"SSH-2.0-Questline\r\n"[..], &header, &[padding as u8], &payload, &vec![0; padding]].concat()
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
