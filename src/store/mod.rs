//! The SQLite database: one thread that commits in groups, and one that answers questions.
//! The queries are plain functions on a connection, which callers hand to `read` or `write`.

pub(crate) mod conduct;
pub(crate) mod courses;
pub(crate) mod folder;
pub(crate) mod games;
mod playback;
pub(crate) mod players;
pub(crate) mod races;
pub(crate) mod results;
mod schema;
mod sql;
pub(crate) mod sweep;
mod writer;

use std::fs::File;
use std::path::Path;

use anyhow::Context;
pub(crate) use playback::Playback;
pub(crate) use rusqlite::Connection as Db;
pub(crate) use sql::Result;
use writer::Writer;

use crate::refusal::{Code, Refusal};
use crate::util::worker::Worker;

/// A session asks one thing at a time, so this many can wait at once.
const QUEUE_DEPTH: usize = 32_768;

pub(crate) struct Store {
    // Fields drop in order: the writer closes last, and folds its log into the database.
    reader: Worker<Db>,
    writer: Writer,
    _lock: Option<File>,
}

impl Store {
    /// Opens the data folder for this server alone, and makes it if it is new.
    pub(crate) fn open(data_dir: &Path) -> anyhow::Result<Self> {
        let lock = folder::lock(data_dir)?;
        let writer = folder::open_or_create(data_dir)?;
        Self::start(folder::connect(data_dir)?, writer, Some(lock))
    }

    /// For local play, which keeps nothing.
    pub(crate) fn in_memory() -> anyhow::Result<Self> {
        let connect = || Db::open("file:questline?mode=memory&cache=shared");
        let mut writer = connect()?;
        schema::migrate(&mut writer)?;
        Self::start(connect()?, writer, None)
    }

    fn start(reader: Db, writer: Db, lock: Option<File>) -> anyhow::Result<Self> {
        let failed = "cannot start the database's threads";
        Ok(Self {
            reader: Worker::spawn("reader", QUEUE_DEPTH, || reader).context(failed)?,
            writer: Writer::spawn(writer, QUEUE_DEPTH).context(failed)?,
            _lock: lock,
        })
    }

    /// Runs `query` on one consistent state of the database.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let answer = self.reader.run(|db| query(&*db.transaction()?)).await?;
        answer.map_err(|error| {
            tracing::error!(%error, "cannot read the database");
            Code::Storage.because("The server could not read that from its disk. Tell the host.")
        })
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
