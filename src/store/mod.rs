//! The SQLite database: one thread that commits in groups, and one that answers questions.
//! The queries are plain functions on a connection, which callers hand to `read` or `write`.

pub(crate) mod courses;
mod db;
pub(crate) mod folder;
pub(crate) mod games;
pub(crate) mod moderation;
mod playback;
pub(crate) mod players;
pub(crate) mod races;
mod reader;
pub(crate) mod results;
mod schema;
pub(crate) mod sweep;
mod values;
mod writer;

use std::fs::File;
use std::path::Path;

use anyhow::Context;
pub(crate) use db::{Db, Result};
pub(crate) use playback::Playback;
pub(crate) use reader::Reader;
use rusqlite::Connection;
use writer::Writer;

use crate::refusal::{Code, Refusal};
use crate::util::clock::Clock;

/// A session asks one thing at a time, so this many can wait at once.
const QUEUE_DEPTH: usize = 32_768;

pub(crate) struct Store {
    pub clock: Clock,
    // Fields drop in order: the writer closes last, and folds its log into the database.
    pub reader: Reader,
    writer: Writer,
    _lock: Option<File>,
}

impl Store {
    /// Opens the data folder for this server alone, and makes it if it is new.
    pub(crate) fn open(data_dir: &Path, clock: Clock) -> anyhow::Result<Self> {
        let lock = folder::lock(data_dir)?;
        let writer = folder::open_or_create(data_dir)?;
        Self::start(folder::connect(data_dir)?, writer, clock, Some(lock))
    }

    /// For local play, which keeps nothing.
    pub(crate) fn in_memory(clock: Clock) -> anyhow::Result<Self> {
        let connect = || Connection::open("file:questline?mode=memory&cache=shared");
        let mut writer = connect()?;
        schema::migrate(&mut writer)?;
        Self::start(connect()?, writer, clock, None)
    }

    fn start(
        reader: Connection,
        writer: Connection,
        clock: Clock,
        lock: Option<File>,
    ) -> anyhow::Result<Self> {
        let failed = "cannot start the database's threads";
        Ok(Self {
            clock,
            reader: Reader::spawn(Db::new(reader, clock)).context(failed)?,
            writer: Writer::spawn(Db::new(writer, clock), QUEUE_DEPTH).context(failed)?,
            _lock: lock,
        })
    }

    /// Runs `query` on one consistent state of the database.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        self.reader.read(query).await
    }

    /// Returns once all of `change` is on disk. After an error, none of it is.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        self.writer.commit(change).await.ok_or_else(|| {
            Code::Storage.because(
                "The server could not save that, so it has not happened and nothing is lost. \
                 Try again shortly.",
            )
        })
    }
}
