//! Group commits: whatever has queued up goes to disk in one transaction, with one sync.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};
use std::{io, thread};

use rusqlite::{ErrorCode, ffi};
use tokio::sync::{mpsc, oneshot};

use super::disk::{Disk, Room};
use super::{CommitTimes, Db, Result};
use crate::cost::{Thread, wait_for};

/// Keeps the wait for one commit short, however long the queue is.
const MAX_GROUP_SIZE: usize = 2_048;
/// A commit costs much the same for one change or a hundred. So after a group, the writer lets the
/// next one gather for a moment: the longer the busier it is, and not at all for a lone player.
const BATCH_DELAY_PER_WRITE: Duration = Duration::from_micros(200);
const MAX_BATCH_DELAY: Duration = Duration::from_millis(8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Failure {
    NotStored,
    /// The disk has less room than this kind of change needs.
    NoRoom,
    /// It is not in effect, but it may be on the disk, where a restart would find it.
    Unconfirmed,
}

pub(super) struct Writer {
    pub times: CommitTimes,
    // Fields drop in order: closing the queue is what ends the thread.
    queue: mpsc::Sender<Box<dyn Change>>,
    _thread: Thread,
}

trait Change: Send {
    fn needs(&self) -> Room;
    /// Runs again if another change spoils its transaction.
    fn run(&mut self, db: &Db) -> Result<()>;
    fn answer(self: Box<Self>, outcome: std::result::Result<(), Failure>);
}

struct Job<F, T> {
    change: F,
    needs: Room,
    value: Option<T>,
    done: oneshot::Sender<std::result::Result<T, Failure>>,
}

impl<F: Fn(&Db) -> Result<T> + Send, T: Send> Change for Job<F, T> {
    fn needs(&self) -> Room {
        self.needs
    }

    fn run(&mut self, db: &Db) -> Result<()> {
        self.value = Some((self.change)(db)?);
        Ok(())
    }

    fn answer(self: Box<Self>, outcome: std::result::Result<(), Failure>) {
        let _ = self.done.send(outcome.and(self.value.ok_or(Failure::NotStored)));
    }
}

impl Writer {
    pub(super) fn spawn(db: Db, disk: Disk, depth: usize) -> io::Result<Self> {
        let (queue, changes) = mpsc::channel(depth);
        let times = CommitTimes::new();
        let noted = times.clone();
        let thread = Thread::spawn("writer", move || write(db, disk, changes, &noted))?;
        Ok(Self { times, queue, _thread: thread })
    }

    pub(super) fn queue_depth(&self) -> usize {
        self.queue.max_capacity() - self.queue.capacity()
    }

    pub(super) async fn commit<T: Send + 'static>(
        &self,
        needs: Room,
        change: impl Fn(&Db) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Failure> {
        let (done, committed) = oneshot::channel();
        let job = Box::new(Job { change, needs, value: None, done });
        self.queue.send(job).await.map_err(|_| Failure::NotStored)?;
        wait_for(committed).await.unwrap_or(Err(Failure::NotStored))
    }
}

fn write(db: Db, mut disk: Disk, mut queue: mpsc::Receiver<Box<dyn Change>>, times: &CommitTimes) {
    let mut outage = Outage::default();
    loop {
        let mut group = Vec::new();
        let size = queue.blocking_recv_many(&mut group, MAX_GROUP_SIZE);
        if size == 0 {
            // Closing would do this too, but not while `questline admin` has the database open.
            let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
            return;
        }
        let room = disk.room();
        for change in group.extract_if(.., |change| change.needs() > room) {
            change.answer(Err(Failure::NoRoom));
        }
        if room == Room::Nothing && !group.is_empty() {
            disk.give_up_spare();
        }
        commit_all(&db, group, &mut outage, times);
        thread::sleep(MAX_BATCH_DELAY.min(BATCH_DELAY_PER_WRITE * (size as u32 - 1)));
    }
}

/// A change that fails splits its group: those before it run again, and those after it follow.
/// That costs nothing while all is well, where a savepoint for each change would.
fn commit_all(db: &Db, group: Vec<Box<dyn Change>>, outage: &mut Outage, times: &CommitTimes) {
    let mut groups = vec![group];
    while let Some(mut group) = groups.pop() {
        if group.is_empty() {
            continue;
        }
        let rows_before = db.total_changes();
        let began = Instant::now();
        let outcome = match commit(db, &mut group) {
            Ok(()) => Ok(()),
            Err(Fault { culprit: Some(place), failure, cause }) => {
                let later = group.split_off(place + 1);
                group.drain(place..).for_each(|culprit| culprit.answer(Err(failure)));
                outage.note(cause, 1);
                groups.extend([later, group]);
                continue;
            }
            Err(Fault { failure, cause, .. }) => {
                outage.note(cause, group.len());
                Err(failure)
            }
        };
        // A commit that changed no row did not touch the disk, so it cannot end an outage.
        if outcome.is_ok() && db.total_changes() > rows_before {
            outage.end();
            times.note(began.elapsed());
        }
        group.into_iter().for_each(|change| change.answer(outcome));
    }
}

struct Fault {
    /// The change that failed, unless it was the transaction itself.
    culprit: Option<usize>,
    failure: Failure,
    cause: String,
}

fn commit(db: &Db, group: &mut [Box<dyn Change>]) -> std::result::Result<(), Fault> {
    let not_stored = |culprit, cause: String| Fault { culprit, failure: Failure::NotStored, cause };
    let transaction = db.begin_writing().map_err(|error| not_stored(None, error.to_string()))?;
    for (place, change) in group.iter_mut().enumerate() {
        let ran =
            catch_unwind(AssertUnwindSafe(|| change.run(db).map_err(|error| error.to_string())));
        ran.unwrap_or_else(|_| Err("a panic".into()))
            .map_err(|cause| not_stored(Some(place), cause))?;
    }
    transaction.commit().map_err(|error| Fault {
        culprit: None,
        failure: if is_gone(db, &error) { Failure::NotStored } else { Failure::Unconfirmed },
        cause: error.to_string(),
    })
}

/// Makes sure that a failed commit cannot come back. If only its sync failed, it lies whole in the
/// write-ahead log, and a restart would take it up. Any later commit writes over it.
fn is_gone(db: &Db, error: &rusqlite::Error) -> bool {
    let was_never_whole = error.sqlite_error().is_some_and(|error| {
        error.code == ErrorCode::DiskFull || error.extended_code.get() == ffi::SQLITE_IOERR_WRITE
    });
    was_never_whole || db.pragma_update(None, "user_version", super::schema::VERSION).is_ok()
}

/// A run of failed writes. Each cause is logged once, since the log may share the full disk.
#[derive(Default)]
struct Outage {
    cause: Option<String>,
    refused: usize,
}

impl Outage {
    fn note(&mut self, error: String, refused: usize) {
        if self.cause.as_ref() != Some(&error) {
            tracing::error!(%error, "a write to the database failed; moves are refused meanwhile");
        }
        *self = Self { cause: Some(error), refused: self.refused + refused };
    }

    fn end(&mut self) {
        if let Self { cause: Some(_), refused } = std::mem::take(self) {
            tracing::info!(refused, "writing to the database works again");
        }
    }
}

#[cfg(test)]
mod tests;
