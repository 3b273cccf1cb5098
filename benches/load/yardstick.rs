//! Starts the servers that Questline is compared with: the floor, and Redis.

use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;

use anyhow::Result;

use crate::bot::Bot;
use crate::client::{Dialect, Endpoint};
use crate::process::{Process, tethered};
use crate::script::Script;

/// A running server, and the lines that ask it for the nearest thing to Questline's work.
pub(crate) struct Yardstick {
    pub process: Process,
    pub endpoint: Endpoint,
    pub subscribe: &'static str,
    pub publish: String,
    ping: Script,
}

impl Yardstick {
    /// Its replies and its news are `size` bytes long.
    pub(crate) fn floor(size: usize) -> Result<Self> {
        Self::start_floor("--floor", Dialect::Text, size)
    }

    pub(crate) fn web_floor(size: usize) -> Result<Self> {
        Self::start_floor("--web-floor", Dialect::WebSocket, size)
    }

    fn start_floor(flag: &str, dialect: Dialect, size: usize) -> Result<Self> {
        let mut command = tethered()?;
        command.arg(std::env::current_exe()?);
        let mut process = Process::spawn(command.args(["--bench", flag, &size.to_string()]))?;
        Ok(Self {
            endpoint: Endpoint::new(process.address()?, dialect),
            process,
            subscribe: "watch",
            publish: "move".into(),
            ping: Script::repeating("look", "floor"),
        })
    }

    /// `None` where it is not installed. It publishes `size` bytes, but answers `PING` with seven.
    pub(crate) fn redis(size: usize) -> Result<Option<Self>> {
        if Command::new("redis-server").arg("--version").output().is_err() {
            return Ok(None);
        }
        // To Redis, port 0 means no TCP at all, so a free one is found for it.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = tethered()?;
        command.args([
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            &address.port().to_string(),
        ]);
        let mut process = Process::spawn(command.args(["--save", "", "--maxclients", "11000"]))?;
        process.wait_to_print("Ready to accept connections")?;
        Ok(Some(Self {
            process,
            endpoint: Endpoint::new(address, Dialect::Redis),
            subscribe: "SUBSCRIBE game",
            publish: format!("PUBLISH game {}", ".".repeat(size)),
            ping: Script::repeating("PING", "+PONG"),
        }))
    }

    /// Bots that ask for the fixed reply, again and again.
    pub(crate) async fn bots(&self, count: usize) -> Result<Vec<Bot>> {
        Ok(Bot::cast(self.endpoint.connect_many(count).await?, std::slice::from_ref(&self.ping)))
    }
}
