//! Starts the server under test in a folder of its own, and checks what it has stored.

use std::collections::HashMap;
use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::bot::{self, Bot};
use crate::callgrind::{self, Counts};
use crate::client::{Dialect, Endpoint, TIMEOUT};
use crate::cover::{CERTIFICATE, Cover};
use crate::process::{Process, tethered};
use crate::script::Script;

pub(crate) struct Questline {
    pub process: Process,
    /// Each way in, by the word that the server prints before it.
    addresses: HashMap<String, SocketAddr>,
    folder: TempDir,
}

impl Questline {
    /// With no limit on how fast a client may type.
    pub(crate) fn start() -> Result<Self> {
        Self::start_with("lines_per_second = 0")
    }

    /// `limits` is added to the config's table of that name.
    pub(crate) fn start_with(limits: &str) -> Result<Self> {
        Self::start_from(&[], "", limits)
    }

    pub(crate) fn start_under_callgrind() -> Result<Self> {
        Self::start_from(&callgrind::wrapper(), "", "lines_per_second = 0")
    }

    pub(crate) fn start_counting(&self) -> Result<()> {
        callgrind::start_counting(&self.process)
    }

    pub(crate) fn finish_counting(&self, name: &str) -> Result<Counts> {
        callgrind::finish_counting(&self.process, self.folder.path(), name)
    }

    /// With a port for TLS, and the page over HTTPS.
    pub(crate) fn start_with_certificate() -> Result<Self> {
        Self::start_from(
            &[],
            "tls = 'auto'\ncertificate = 'both.pem'\nkey = 'both.pem'",
            "lines_per_second = 0",
        )
    }

    fn start_from(wrapper: &[String], keys: &str, limits: &str) -> Result<Self> {
        // The system's temporary folder may be in memory, where a sync is free.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let config = format!("{keys}\n[limits]\nconnections_per_address = 0\n{limits}\n");
        fs::write(folder.path().join("config.toml"), config)?;
        let pair = CERTIFICATE.cert.pem() + &CERTIFICATE.signing_key.serialize_pem();
        fs::write(folder.path().join("both.pem"), pair)?;
        let (process, addresses) = launch(wrapper, folder.path())?;
        Ok(Self { process, addresses, folder })
    }

    /// Writes a file in the server's folder, for its next start.
    pub(crate) fn write(&self, path: &str, text: &str) -> Result<()> {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    pub(crate) fn edit_database(&self, sql: &str) -> Result<()> {
        Ok(self.database()?.execute_batch(sql)?)
    }

    fn database(&self) -> Result<Connection> {
        Ok(Connection::open(self.folder.path().join("data/questline.db"))?)
    }

    /// Starts again with the same data.
    pub(crate) fn restart(&mut self) -> Result<()> {
        self.process.kill();
        (self.process, self.addresses) = launch(&[], self.folder.path())?;
        Ok(())
    }

    pub(crate) fn endpoint(&self, dialect: Dialect) -> Endpoint {
        let is_web = dialect == Dialect::WebSocket;
        let cover =
            if is_web && self.addresses.contains_key("tls") { Cover::Tls } else { Cover::None };
        Endpoint::new(self.addresses[if is_web { "web" } else { "listening" }], dialect)
            .under(cover)
    }

    /// For text.
    pub(crate) fn endpoint_under(&self, cover: Cover) -> Endpoint {
        Endpoint::new(self.addresses[&cover.to_string().to_lowercase()], Dialect::Text).under(cover)
    }

    /// Bots that have each started a game from one of the `scripts`.
    pub(crate) async fn players(
        &self,
        dialect: Dialect,
        count: usize,
        scripts: &[Script],
    ) -> Result<Vec<Bot>> {
        let clients = self.endpoint(dialect).connect_many(count).await?;
        bot::advance(Bot::cast(clients, scripts), 1).await
    }

    /// Kills the server, and fails unless every move that the `bots` made is in its database.
    /// This also catches a refusal in text, which may end in the same prompt as a move.
    pub(crate) fn kill_and_audit(mut self, bots: &[Bot]) -> Result<()> {
        self.process.kill();
        let database = self.database()?;
        let stored: u32 = database.query_row("SELECT count(*) FROM moves", [], |row| row.get(0))?;
        let made: u32 = bots.iter().map(|bot| bot.moves).sum();
        ensure!(stored == made, "{made} moves were answered, but {stored} are stored");
        Ok(())
    }
}

/// `wrapper` is a program to run the server under, with its arguments, or else empty.
fn launch(wrapper: &[String], folder: &Path) -> Result<(Process, HashMap<String, SocketAddr>)> {
    let mut command = tethered()?;
    command.args(wrapper).arg(env!("CARGO_BIN_EXE_questline"));
    command.args(["--listen", "127.0.0.1:0", "--config", "config.toml", "--data-dir", "data"]);
    // Variables could change the log's level or any flag.
    command.current_dir(folder).env_clear().stderr(File::create(folder.join("log"))?);
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    let mut process = Process::spawn(&mut command)?;
    let lines = process.printed();
    let mut addresses = HashMap::new();
    while let Some((way, place)) = lines.recv_timeout(TIMEOUT)?.split_once(" on ") {
        let address = place.trim_end_matches('/').rsplit('/').next().unwrap_or(place);
        addresses.insert(way.into(), address.parse()?);
    }
    Ok((process, addresses))
}
