//! A whole server in memory, for what depends on time. With tokio's time paused, an hour takes no
//! time at all, and a deadline can be held to the millisecond.

mod crowds;
mod dailies;
mod deadlines;
mod following;
#[cfg(all(feature = "ssh", feature = "tls"))]
mod handshakes;
mod races;
mod rate_limits;
mod rivals;
#[cfg(all(feature = "ssh", feature = "web"))]
mod silence;
mod sweep;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use net::Telnet;
use protocol::WayIn;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout};
use tokio_util::task::TaskTracker;

use super::gate::Gate;
use super::visit::visit;
use crate::app::App;
use crate::catalog::Courses;
use crate::config::{Config, Limits};
use crate::db::Store;
use crate::table::SummaryFile;
use crate::util::clock::Clock;

const MINUTE: Duration = Duration::from_secs(60);
const PASSWORD: &str = "correct horse";
const WIN_GAME01: [&str; 3] = ["0 0 0", "6 2 2", "1 2 2"];

struct Server {
    gate: Arc<Gate>,
    visits: TaskTracker,
    sweeping: JoinHandle<Infallible>,
    folder: TempDir,
}

/// The far end of a link in memory.
struct Peer {
    stream: DuplexStream,
    unread: String,
}

impl Server {
    async fn start() -> Self {
        Self::with(Limits::default(), Clock::SYSTEM).await
    }

    /// It has no house, whose endless quest would keep paused time from ever running out.
    async fn with(limits: Limits, clock: Clock) -> Self {
        let config = Config { limits, house: false, ..Config::default() };
        Self::open(TempDir::new().unwrap(), config, clock).await
    }

    async fn with_house(clock: Clock) -> Self {
        Self::open(TempDir::new().unwrap(), Config::default(), clock).await
    }

    /// Every peer must have been dropped.
    async fn restart(self, limits: Limits, clock: Clock) -> Self {
        self.sweeping.abort();
        self.visits.close();
        let _ = tokio::join!(self.sweeping, self.visits.wait());
        let tables = Arc::downgrade(&self.gate.app.tables);
        let config = Config { limits, ..self.gate.app.config.clone() };
        drop(self.gate);
        // A race's ticker may be in mid-update, and so still hold the store.
        while tables.strong_count() > 0 {
            tokio::task::yield_now().await;
        }
        Self::open(self.folder, config, clock).await
    }

    async fn open(folder: TempDir, config: Config, clock: Clock) -> Self {
        let store = Store::open(folder.path(), clock).unwrap();
        let summaries = SummaryFile::InDataFolder(folder.path().into());
        let app = App::new(&config, store, Courses::load(None).0, summaries).await.unwrap();
        let gate = Gate::new(Arc::clone(&app));
        let sweeping = tokio::spawn(async move { app.sweeper.keep_sweeping().await });
        Self { gate, visits: TaskTracker::new(), sweeping, folder }
    }

    /// The rows in one of the store's tables.
    fn count(&self, table: &str) -> i64 {
        let db = rusqlite::Connection::open(self.folder.path().join("questline.db")).unwrap();
        db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    }

    /// A client at 127.0.0.`host` that has read the first screen.
    async fn join_from(&self, host: u8) -> Peer {
        let (stream, served) = duplex(16 << 10);
        let link = Box::new(Telnet::new(
            served,
            self.gate.app.config.limits.write_timeout(),
            &Arc::default(),
        ));
        self.visits.spawn(visit(
            Arc::clone(&self.gate),
            ([127, 0, 0, host], 1).into(),
            WayIn::Telnet,
            link,
        ));
        let mut peer = Peer { stream, unread: String::new() };
        peer.sees("lobby> ").await;
        peer
    }

    async fn join(&self) -> Peer {
        self.join_from(1).await
    }

    /// A client that has typed these lines.
    async fn after(&self, lines: &[&str]) -> Peer {
        let mut peer = self.join().await;
        peer.types_all(lines).await;
        peer
    }
}

impl Peer {
    async fn send(&mut self, text: &str) {
        self.stream.write_all(text.as_bytes()).await.unwrap();
    }

    /// All that comes, up to and including `wanted`.
    async fn sees(&mut self, wanted: &str) -> String {
        while !self.unread.contains(wanted) {
            let mut piece = Vec::with_capacity(4_096);
            let read = timeout(24 * 60 * MINUTE, self.stream.read_buf(&mut piece)).await;
            assert!(matches!(read, Ok(Ok(1..))), "{wanted:?} never came after:\n{}", self.unread);
            self.unread += &String::from_utf8_lossy(&piece);
        }
        let end = self.unread.find(wanted).unwrap() + wanted.len();
        self.unread.drain(..end).collect()
    }

    /// Returns the reply with its prompt.
    async fn types(&mut self, line: &str) -> String {
        self.send(&format!("{line}\n")).await;
        self.sees("> ").await
    }

    /// Returns the last reply.
    async fn types_all(&mut self, lines: &[&str]) -> String {
        let mut reply = String::new();
        for line in lines {
            reply = self.types(line).await;
        }
        reply
    }

    /// The text of a piece of news that has `wanted`, with the prompt after it.
    async fn hears(&mut self, wanted: &str) -> String {
        self.sees(wanted).await + &self.sees("> ").await
    }
}

/// How long `work` took, in paused time.
async fn timed<T>(work: impl Future<Output = T>) -> Duration {
    let began = Instant::now();
    work.await;
    began.elapsed()
}

fn code_in(reply: &str) -> String {
    reply.split_once("'resume ").unwrap().1.split_once('\'').unwrap().0.into()
}
