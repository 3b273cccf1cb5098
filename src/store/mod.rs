//! The SQLite database: one thread that commits in groups, and one that answers questions.
//! The queries are plain functions on a connection, which callers hand to `read` or `write`.

mod allowance;
pub(crate) mod backup;
pub(crate) mod courses;
mod db;
mod disk;
pub(crate) mod folder;
pub(crate) mod games;
mod health;
pub(crate) mod keys;
pub(crate) mod ladder;
pub(crate) mod leavers;
pub(crate) mod marks;
pub(crate) mod moderation;
pub(crate) mod orders;
mod playback;
pub(crate) mod players;
mod pulse;
pub(crate) mod races;
mod reader;
pub(crate) mod rematches;
pub(crate) mod removal;
pub(crate) mod results;
mod schema;
pub(crate) mod space;
pub(crate) mod standings;
pub(crate) mod submissions;
pub(crate) mod sweep;
mod timing;
pub(crate) mod tokens;
mod values;
pub(crate) mod wins;
mod writer;

use std::fs::File;
use std::path::Path;

use allowance::Allowance;
use anyhow::Context;
pub(crate) use db::{Db, Result};
use disk::{Disk, Room};
pub(crate) use playback::Playback;
use pulse::Pulse;
pub(crate) use reader::Reader;
use rusqlite::Connection;
pub(crate) use timing::CommitTimes;
use writer::{Failure, Writer};

use crate::config::Cap;
use crate::model::Storage;
use crate::refusal::{Code, Refusal};
use crate::util::clock::Clock;

/// A session asks one thing at a time, so this many can wait at once.
const QUEUE_DEPTH: usize = 32_768;

pub(crate) struct Store {
    pub clock: Clock,
    allowance: Allowance,
    pulse: Pulse,
    // Fields drop in order: the writer closes last, and folds its log into the database.
    pub reader: Reader,
    writer: Writer,
    _lock: Option<File>,
}

/// What a write adds to the database, which decides the limits that it is held to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Adds {
    /// Nothing that can be repeated to any effect, such as a setting, a ban or a resignation.
    Little,
    Move,
    /// A game, a seat, a player or a block.
    Something,
}

impl Store {
    /// Opens the data folder for this server alone, and makes it if it is new.
    pub(crate) fn open(data_dir: &Path, clock: Clock) -> anyhow::Result<Self> {
        let (lock, writer) = folder::open_or_create(data_dir)?;
        Self::start([folder::connect(data_dir)?, writer], Disk::at(data_dir), clock, Some(lock))
    }

    /// For local play, which keeps nothing.
    pub(crate) fn in_memory(clock: Clock) -> anyhow::Result<Self> {
        let connect = || Connection::open("file:questline?mode=memory&cache=shared");
        let mut writer = connect()?;
        schema::migrate(&mut writer)?;
        Self::start([connect()?, writer], Disk::none(), clock, None)
    }

    fn start(
        connections: [Connection; 2],
        disk: Disk,
        clock: Clock,
        lock: Option<File>,
    ) -> anyhow::Result<Self> {
        let [reader, writer] = connections.map(|connection| Db::new(connection, clock));
        let failed = "cannot start the database's threads";
        Ok(Self {
            clock,
            allowance: Allowance::new(Cap(0), clock),
            pulse: Pulse::new(),
            reader: Reader::spawn(reader).context(failed)?,
            writer: Writer::spawn(writer, disk, QUEUE_DEPTH).context(failed)?,
            _lock: lock,
        })
    }

    /// Lets each address make only so many writes a day, of those that add more than a little.
    pub(crate) fn with_daily_limit(self, most: Cap) -> Self {
        Self { allowance: Allowance::new(most, self.clock), ..self }
    }

    /// Whether a write would work now.
    pub(crate) async fn pulse(&self) -> Storage {
        self.pulse.take(&self.writer).await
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
        query: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        self.reader.read(query).await
    }

    /// Returns once all of `change` is on disk. After an error, none of it is in effect.
    /// It may be run more than once, so it must do nothing but use the database.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        adds: Adds,
        change: impl Fn(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let needs = match adds {
            Adds::Little => {
                return self.writer.commit(Room::Nothing, change).await.map_err(refusal);
            }
            Adds::Move => Room::Little,
            Adds::Something => Room::Plenty,
        };
        self.allowance.take_one()?;
        let written = self.writer.commit(needs, change).await;
        written.inspect_err(|_| self.allowance.give_back()).map_err(refusal)
    }
}

fn refusal(failure: Failure) -> Refusal {
    Code::Storage.because(match failure {
        Failure::NotStored => {
            "The server could not save that, so it has not happened and nothing is lost. Try again shortly."
        }
        Failure::NoRoom => {
            "The server's disk is too full for that, so it has not happened and nothing is lost. Tell the host."
        }
        Failure::Unconfirmed => {
            "The server's disk failed while saving that. It does not count now, but may if the server restarts before the disk recovers. Try again shortly."
        }
    })
}
