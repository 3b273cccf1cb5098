//! One connection to the database, and short ways to run a cached statement on it.

use std::cell::Cell;
use std::ops::Deref;
use std::thread;
use std::time::{Duration, Instant};

use games::Layout;
use jiff::Timestamp;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};

use crate::util::cache::Cache;
use crate::util::clock::Clock;

pub(crate) type Result<T> = rusqlite::Result<T>;

/// The largest labyrinth takes about 1 MiB.
const LAYOUTS_KEPT: usize = 32;

const BATCH_TIME: Duration = Duration::from_millis(50);

pub(crate) struct Db {
    connection: Connection,
    clock: Clock,
    /// Decoded layouts, by their digest.
    pub layouts: Cache<[u8; 32], Layout>,
    /// How many games the current write has added.
    pub games_added: Cell<usize>,
}

impl Db {
    pub(crate) fn new(connection: Connection, clock: Clock) -> Self {
        Self { connection, clock, layouts: Cache::new(LAYOUTS_KEPT), games_added: Cell::new(0) }
    }

    pub(crate) fn time(&self) -> Timestamp {
        self.clock.now()
    }

    /// The time as it is stored: microseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.time().as_microsecond()
    }

    /// Takes the write lock at once, waiting its turn behind any other process.
    pub(crate) fn begin_writing(&self) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(self, TransactionBehavior::Immediate)
    }

    /// Makes a `change` for each item, in short transactions with rests, so that play goes on.
    pub(crate) fn write_in_batches<T>(
        &self,
        items: &[T],
        change: impl Fn(&T) -> Result<()>,
    ) -> Result<()> {
        let mut items = items.iter();
        while items.len() > 0 {
            let transaction = self.begin_writing()?;
            let began = Instant::now();
            while began.elapsed() < BATCH_TIME
                && let Some(item) = items.next()
            {
                change(item)?;
            }
            transaction.commit()?;
            thread::sleep(BATCH_TIME);
        }
        Ok(())
    }

    /// Returns how many rows changed.
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepare_cached(sql)?.execute(params)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.prepare_cached(sql)?.query_map(params, read)?.collect()
    }

    pub(crate) fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.prepare_cached(sql)?.query_row(params, read).optional()
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.first(sql, params, |row| row.get(0))?.flatten())
    }

    pub(crate) fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.all(sql, params, |row| row.get(0))
    }

    pub(crate) fn has(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.first(sql, params, |_| Ok(()))?.is_some())
    }
}

impl Deref for Db {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}
