//! One connection. It looks only at the last line of a reply, to keep the driver cheap.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio::time::timeout;

use crate::cover::{Cover, Wire};
use crate::tasks;

/// Any longer wait for a server fails the run.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
/// Fits every server's backlog.
const CONNECTING_AT_ONCE: usize = 250;
const JSON_PROMPT: &[u8] = br#"{"type":"prompt","prompt":""#;
const PING: &[u8] = b"\x89\0";
const UPGRADE: &[u8] =
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
const JSON_SCENE: &[u8] = br#"{"type":"scene""#;
const JSON_CHANCE: &[u8] = br#"{"type":"info","topic":"chance""#;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Text,
    Json,
    /// JSON in frames. A reply is one frame, whose header stands before its first line.
    WebSocket,
    Redis,
}

impl Dialect {
    pub(crate) const OURS: [Self; 2] = [Self::Text, Self::Json];

    /// The prompt's word, if `received` is a whole reply. Redis's last line stands in for one.
    fn prompt(self, received: &[u8]) -> Option<&[u8]> {
        match self {
            Self::Text => received.strip_suffix(b"> ").map(last_line),
            Self::Json => last_whole_line(received)?
                .strip_prefix(JSON_PROMPT)?
                .split(|&byte| byte == b'"')
                .next(),
            Self::WebSocket => Self::Json.prompt(received.strip_suffix(PING).unwrap_or(received)),
            Self::Redis => last_whole_line(received),
        }
    }

    /// Whether `received` is all the news of a move. In JSON no prompt follows it.
    fn ends_news(self, received: &[u8]) -> bool {
        match self {
            Self::Text => received.ends_with(b"> "),
            Self::Json | Self::WebSocket => last_whole_line(received)
                .is_some_and(|line| line.starts_with(JSON_SCENE) || line.starts_with(JSON_CHANCE)),
            Self::Redis => received.ends_with(b".\r\n"),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Text => "text",
            Self::Json => "JSON",
            Self::WebSocket => "WebSocket",
            Self::Redis => "Redis",
        })
    }
}

fn last_line(bytes: &[u8]) -> &[u8] {
    bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default()
}

fn last_whole_line(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_suffix(b"\r\n").map(last_line)
}

/// Where a server is, and how to talk to it.
#[derive(Clone, Copy)]
pub(crate) struct Endpoint {
    pub address: SocketAddr,
    pub dialect: Dialect,
    /// The loopback address to connect from, if not the usual one.
    source: Option<Ipv4Addr>,
    cover: Cover,
    has_small_buffer: bool,
}

impl Endpoint {
    pub(crate) fn new(address: SocketAddr, dialect: Dialect) -> Self {
        Self { address, dialect, source: None, cover: Cover::None, has_small_buffer: false }
    }

    pub(crate) fn from(self, source: Ipv4Addr) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn under(self, cover: Cover) -> Self {
        Self { cover, ..self }
    }

    /// For a client that will stop reading. It brings the server sooner to a write that cannot finish.
    pub(crate) fn with_small_buffer(self) -> Self {
        Self { has_small_buffer: true, ..self }
    }

    /// Returns once the server has greeted the client.
    pub(crate) async fn connect(self) -> Result<Client> {
        let socket = TcpSocket::new_v4()?;
        self.source.map_or(Ok(()), |source| socket.bind((source, 0).into()))?;
        let stream = timeout(TIMEOUT, socket.connect(self.address)).await??;
        stream.set_nodelay(true)?;
        // Closing with a reset frees the port at once, and a run goes through very many.
        SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
        if self.has_small_buffer {
            SockRef::from(&stream).set_recv_buffer_size(4_096)?;
        }
        let stream = timeout(TIMEOUT, self.cover.open(stream)).await??;
        let mut client = Client { stream, dialect: self.dialect, received: Vec::new() };
        if self.dialect == Dialect::Redis {
            client.ask("PING").await?;
        } else if self.dialect == Dialect::WebSocket {
            client.stream.write_all(UPGRADE).await?;
            client.receive(|greeting| self.dialect.prompt(greeting).is_some()).await?;
        } else {
            client.receive(|banner| Dialect::Text.prompt(banner).is_some()).await?;
        }
        if self.dialect == Dialect::Json {
            client.ask("json").await?;
        }
        Ok(client)
    }

    pub(crate) async fn connect_many(self, count: usize) -> Result<Vec<Client>> {
        let mut clients = Vec::with_capacity(count);
        while clients.len() < count {
            let batch = CONNECTING_AT_ONCE.min(count - clients.len());
            clients.extend(tasks::all((0..batch).map(|_| self.connect())).await?);
        }
        Ok(clients)
    }
}

pub(crate) struct Client {
    pub stream: Box<dyn Wire>,
    dialect: Dialect,
    /// The latest reply or news.
    received: Vec<u8>,
}

impl Client {
    pub(crate) async fn send(&mut self, line: &str) -> Result<()> {
        let bytes = match self.dialect {
            // A short text frame, with a mask of zeros.
            Dialect::WebSocket => {
                [&[0x81, 0x80 | line.len() as u8, 0, 0, 0, 0], line.as_bytes()].concat()
            }
            _ => [line, "\r\n"].concat().into_bytes(),
        };
        Ok(self.stream.write_all(&bytes).await?)
    }

    /// Reads until one of the `signs` has come, and the rest of what came with it.
    pub(crate) async fn read_past(&mut self, signs: &[&str]) -> Result<&str> {
        let has_sign = |text: &str| signs.iter().any(|sign| text.contains(sign));
        let is_whole = |text: &str| text.ends_with("> ") || text.ends_with("}\r\n");
        let is_done =
            |news: &[u8]| str::from_utf8(news).is_ok_and(|it| is_whole(it) && has_sign(it));
        Ok(str::from_utf8(self.receive(is_done).await.context("a round never came")?)?)
    }

    /// Sends a line, and returns its reply.
    pub(crate) async fn ask(&mut self, line: &str) -> Result<&[u8]> {
        self.send(line).await?;
        let dialect = self.dialect;
        let reply = self.receive(|reply| dialect.prompt(reply).is_some()).await;
        reply.with_context(|| format!("no reply to {line:?}"))
    }

    /// Sends a line that must lead to `prompt`, and returns the size of its reply.
    pub(crate) async fn ask_for(&mut self, line: &str, prompt: &str) -> Result<usize> {
        self.ask(line).await?;
        ensure!(
            self.dialect.prompt(&self.received) == Some(prompt.as_bytes()),
            "{line:?} should lead to {prompt:?}, but got {:?}",
            String::from_utf8_lossy(&self.received)
        );
        Ok(self.received.len())
    }

    /// Sends a guest's first line that starts a game, and returns the line that brings them back.
    pub(crate) async fn ask_for_way_back(&mut self, line: &str) -> Result<String> {
        let reply = String::from_utf8_lossy(self.ask(line).await?);
        let way_back = reply.split('\'').find(|part| part.starts_with("resume "));
        Ok(way_back.context("no resume code was given")?.into())
    }

    /// Waits without a limit, for a reply in either dialect.
    pub(crate) async fn ask_patiently(&mut self, line: &str) -> Result<()> {
        self.stream.write_all([line, "\n"].concat().as_bytes()).await?;
        self.received.clear();
        while Dialect::OURS.iter().all(|dialect| dialect.prompt(&self.received).is_none()) {
            self.read_more().await?;
        }
        Ok(())
    }

    async fn read_more(&mut self) -> Result<()> {
        self.received.reserve(4_096);
        ensure!(self.stream.read_buf(&mut self.received).await? > 0, "the server hung up");
        Ok(())
    }

    /// Sends a line that must be accepted, and returns its whole reply, parsed.
    pub(crate) async fn ask_json(&mut self, line: &str) -> Result<Vec<Value>> {
        let objects = serde_json::Deserializer::from_slice(self.ask(line).await?).into_iter();
        let objects: Vec<Value> = objects.collect::<Result<_, _>>()?;
        if let Some(error) = objects.iter().find(|object| object["type"] == "error") {
            bail!("{line:?} was refused: {error}");
        }
        Ok(objects)
    }

    /// Waits to be told of a move, or in text of anything.
    pub(crate) async fn news(&mut self) -> Result<&[u8]> {
        let dialect = self.dialect;
        self.receive(|news| dialect.ends_news(news)).await.context("an update never came")
    }

    async fn receive(&mut self, is_whole: impl Fn(&[u8]) -> bool) -> Result<&[u8]> {
        self.received.clear();
        let reading = async {
            while !is_whole(&self.received) {
                self.read_more().await?;
            }
            anyhow::Ok(())
        };
        timeout(TIMEOUT, reading).await??;
        Ok(&self.received)
    }
}

/// Has every client send `line`, which must be answered with any prompt.
pub(crate) async fn ask_all(clients: Vec<Client>, line: &'static str) -> Result<Vec<Client>> {
    let ask = |mut client: Client| async move {
        client.ask(line).await?;
        Ok(client)
    };
    tasks::all(clients.into_iter().map(ask)).await
}
