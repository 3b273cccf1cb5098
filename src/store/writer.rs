//! Group commits: whatever has queued up goes to disk in one transaction, with one sync.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use std::{io, thread};

use rusqlite::{Transaction, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};

use super::{Db, Result};
use crate::util::worker::{Thread, wait_for};

/// Keeps the wait for one commit short, however long the queue is.
const LARGEST_GROUP: usize = 2_048;

/// A commit costs much the same for one change or a hundred. So after a group, the writer lets the
/// next one gather for a moment: the longer the busier it is, and not at all for a lone player.
const GATHERING_EACH: Duration = Duration::from_micros(200);
const LONGEST_GATHERING: Duration = Duration::from_millis(8);

/// Tells the sender that its change is on disk. Dropped, it tells of a failure.
type Receipt = Box<dyn FnOnce() + Send>;
type Change = Box<dyn FnOnce(&Db) -> Result<Receipt> + Send>;

pub(super) struct Writer {
    // Fields drop in order: closing the queue is what ends the thread.
    queue: mpsc::Sender<Change>,
    _thread: Thread,
}

impl Writer {
    pub(super) fn spawn(db: Db, depth: usize) -> io::Result<Self> {
        let (queue, changes) = mpsc::channel(depth);
        Ok(Self { queue, _thread: Thread::spawn("writer", || write(db, changes))? })
    }

    pub(super) async fn commit<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Db) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (done, committed) = oneshot::channel();
        let change: Change = Box::new(|db| {
            let value = change(db)?;
            Ok(Box::new(|| drop(done.send(value))))
        });
        self.queue.send(change).await.ok()?;
        wait_for(committed).await
    }
}

fn write(db: Db, mut queue: mpsc::Receiver<Change>) {
    let mut outage = Outage::default();
    loop {
        let mut group = Vec::new();
        let size = queue.blocking_recv_many(&mut group, LARGEST_GROUP);
        if size == 0 {
            return;
        }
        let rows_before = db.total_changes();
        match catch_unwind(AssertUnwindSafe(|| commit(&db, group))) {
            Ok(Ok(receipts)) => {
                // A group that changed no row has proved nothing about the disk.
                if db.total_changes() > rows_before {
                    outage.end();
                }
                receipts.into_iter().for_each(|receipt| receipt());
            }
            Ok(Err(error)) => outage.note(error.to_string(), size),
            Err(_) => outage.note("a panic".into(), size),
        }
        thread::sleep(LONGEST_GATHERING.min(GATHERING_EACH * (size as u32 - 1)));
    }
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

fn commit(db: &Db, group: Vec<Change>) -> Result<Vec<Receipt>> {
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    let receipts = group.into_iter().map(|change| change(db)).collect::<Result<_>>()?;
    transaction.commit()?;
    Ok(receipts)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use futures::future::join_all;
    use rusqlite::Connection;

    use super::*;
    use crate::util::clock::Clock;

    fn writer() -> Writer {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE numbers (n PRIMARY KEY)").unwrap();
        Writer::spawn(Db::new(connection, Clock::SYSTEM), 64).unwrap()
    }

    fn insert(db: &Db, n: i64) -> Result<i64> {
        db.run("INSERT INTO numbers VALUES (?1)", [n]).map(|_| n)
    }

    async fn stored(writer: &Writer) -> Vec<i64> {
        writer.commit(|db| db.column("SELECT n FROM numbers ORDER BY rowid", [])).await.unwrap()
    }

    /// Inserts the numbers as one group, by keeping the writer busy until all have queued up.
    async fn insert_together(writer: &Writer, numbers: &[i64]) -> Vec<Option<i64>> {
        let ((release, released), (start, started)) = (channel::<()>(), oneshot::channel());
        let busy = writer.commit(move |_| Ok((start.send(()), released.recv())));
        let group = async {
            started.await.unwrap();
            let all = join_all(numbers.iter().map(|&n| writer.commit(move |db| insert(db, n))));
            tokio::join!(biased; all, async { drop(release) }).0
        };
        tokio::join!(busy, group).1
    }

    #[tokio::test]
    async fn a_group_is_written_in_order_and_each_gets_its_own_answer() {
        let writer = writer();
        assert_eq!(insert_together(&writer, &[3, 1, 2]).await, [Some(3), Some(1), Some(2)]);
        assert_eq!(stored(&writer).await, [3, 1, 2]);
    }

    #[tokio::test]
    async fn a_change_that_fails_or_panics_midway_leaves_nothing_and_the_writer_goes_on() {
        let writer = writer();
        assert_eq!(writer.commit(|db| insert(db, 1).and(insert(db, 1))).await, None);
        assert_eq!(writer.commit(|db| insert(db, 2).map(|n| assert_eq!(n, 0))).await, None);
        assert_eq!(writer.commit(|db| insert(db, 3)).await, Some(3));
        assert_eq!(stored(&writer).await, [3]);
    }
}
