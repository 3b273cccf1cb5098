//! The SQLite database: one thread that commits in groups, two that answer queries, the migrations,
//! and the disk's health.
//!
//! It holds no query of any feature. Those are plain functions on a [`Db`], which each feature hands to
//! [`Store::read`] or [`Store::write`].

pub(crate) mod backup;
mod connection;
mod disk;
pub(crate) mod folder;
mod health;
mod probe;
mod reader;
mod schema;
pub(crate) mod space;
#[cfg(test)]
mod tests;
mod timing;
mod uptime;
pub(crate) mod values;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Context;
use protocol::{Code, Refusal, StorageHealth};
use rusqlite::Connection;

use crate::cost::Payer;
use crate::util::clock::Clock;
use disk::{Disk, Room};
use probe::WriteProbe;
use writer::{Failure, Writer};

pub(crate) use connection::{Db, Result};
pub(crate) use reader::{Reader, failed_read};
pub(crate) use timing::CommitTimes;
pub(crate) use uptime::add_uptime;

/// A session asks one thing at a time, so this many can wait at once.
const QUEUE_DEPTH: usize = 32_768;
const NO_THREADS: &str = "cannot start the database's threads";

pub(crate) struct Store {
    pub clock: Clock,
    probe: WriteProbe,
    // Fields drop in order: the writer closes last, and folds its log into the database.
    pub reader: Reader,
    writer: Writer,
    _lock: Option<File>,
}

/// Which limits a write is held to: its address's rows for the day, and the room on the disk.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quota {
    /// No quota applies, since repeating it adds nothing: a setting, a ban or a resignation.
    Exempt,
    /// A move, which may use the room that is kept for finishing games.
    Move,
    /// A game, a seat, a player or a block.
    New,
}

impl Store {
    /// Opens the data folder for this server alone, and makes it if it is new.
    pub(crate) fn open(data_dir: &Path, clock: Clock) -> anyhow::Result<Self> {
        let (lock, writer) = folder::open_or_create(data_dir)?;
        let connect = || folder::connect(data_dir).map(|it| Db::new(it, clock));
        let reader = Reader::spawn_pair(connect()?, connect()?).context(NO_THREADS)?;
        Self::start(reader, writer, Disk::at(data_dir), clock, Some(lock))
    }

    /// For local play and the arena, which keep nothing.
    pub(crate) fn in_memory(clock: Clock) -> anyhow::Result<Self> {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        // Connections to one name share a database, and lock it as they would a file.
        let name = format!("file:/questline-{}?vfs=memdb", OPENED.fetch_add(1, Ordering::Relaxed));
        let connect = || Connection::open(&name).and_then(folder::tune);
        let mut writer = connect()?;
        schema::migrate(&mut writer)?;
        let reader = Reader::spawn(Db::new(connect()?, clock)).context(NO_THREADS)?;
        Self::start(reader, writer, Disk::none(), clock, None)
    }

    fn start(
        reader: Reader,
        writer: Connection,
        disk: Disk,
        clock: Clock,
        lock: Option<File>,
    ) -> anyhow::Result<Self> {
        let writer =
            Writer::spawn(Db::new(writer, clock), disk, QUEUE_DEPTH).context(NO_THREADS)?;
        Ok(Self { clock, probe: WriteProbe::new(), reader, writer, _lock: lock })
    }

    /// Whether a write would work now.
    pub(crate) async fn probe(&self) -> StorageHealth {
        self.probe.take(&self.writer).await
    }

    pub(crate) fn commit_times(&self) -> &CommitTimes {
        &self.writer.times
    }

    /// How many writes wait for the next commit.
    pub(crate) fn queue_depth(&self) -> usize {
        self.writer.queue_depth()
    }

    /// Runs `query` on one consistent state of the database.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        payer: &Payer,
        query: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        self.reader.read(payer, query).await
    }

    /// Returns once all of `change` is on disk. After an error, none of it is in effect.
    /// It may be run more than once, so it must do nothing but use the database.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        payer: &Payer,
        quota: Quota,
        change: impl Fn(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let (needs, min_rows) = match quota {
            Quota::Exempt => (Room::Nothing, 0),
            Quota::Move => (Room::Little, 1),
            Quota::New => (Room::Plenty, 1),
        };
        if quota != Quota::Exempt {
            payer.check_rows()?;
        }
        // The games are counted here, so that no write can add any without paying for them.
        let metered = payer.clone();
        let change_and_count = move |db: &Db| {
            db.games_added.set(0);
            let value = metered.meter_job(|| change(db))?;
            Ok((value, db.games_added.get()))
        };
        let (value, games) = self.writer.commit(needs, change_and_count).await.map_err(refusal)?;
        payer.book_rows(games.max(min_rows));
        Ok(value)
    }
}

fn refusal(failure: Failure) -> Refusal {
    match failure {
        Failure::NotStored => Code::Storage.because("The server could not save that, so it has not happened and nothing is lost.").advise("Try again shortly."),
        Failure::NoRoom => Code::Storage.because("The server's disk is too full for that, so it has not happened and nothing is lost.").advise("Tell the host."),
        Failure::Unconfirmed => Code::Storage.because("The server's disk failed while saving that. It does not count now, but may if the server restarts before the disk recovers.").advise("Try again shortly."),
    }
}
