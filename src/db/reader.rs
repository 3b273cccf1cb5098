//! The threads that answer queries.

use std::io;
use std::sync::Arc;

use protocol::{Code, Refusal};

use super::{Db, QUEUE_DEPTH, Result as SqlResult};
use crate::cost::{Payer, Worker};

#[derive(Clone)]
pub(crate) struct Reader {
    light: Arc<Worker<Db>>,
    /// For addresses that keep the server busy. A query cannot be interrupted, so on one thread a
    /// stranger would wait for each of theirs to end.
    heavy: Arc<Worker<Db>>,
}

impl Reader {
    /// For a program with one user.
    pub(crate) fn spawn(db: Db) -> io::Result<Self> {
        let only = Arc::new(Worker::spawn("reader", QUEUE_DEPTH, || db)?);
        Ok(Self { light: Arc::clone(&only), heavy: only })
    }

    pub(super) fn spawn_pair(light: Db, heavy: Db) -> io::Result<Self> {
        let heavy = Arc::new(Worker::spawn("heavy reader", QUEUE_DEPTH, || heavy)?);
        Ok(Self { heavy, ..Self::spawn(light)? })
    }

    /// Runs `query` on one consistent state of the database.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        payer: &Payer,
        query: impl FnOnce(&Db) -> SqlResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        run(if payer.is_heavy() { &self.heavy } else { &self.light }, payer, query).await
    }

    /// As [`Self::read`], for a query that is known to be slow, so that no player waits behind it.
    pub(crate) async fn read_slow<T: Send + 'static>(
        &self,
        payer: &Payer,
        query: impl FnOnce(&Db) -> SqlResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        run(&self.heavy, payer, query).await
    }
}

async fn run<T: Send + 'static>(
    worker: &Worker<Db>,
    payer: &Payer,
    query: impl FnOnce(&Db) -> SqlResult<T> + Send + 'static,
) -> Result<T, Refusal> {
    let in_transaction = |db: &mut Db| db.unchecked_transaction().and_then(|_open| query(db));
    worker.run(payer, in_transaction).await?.map_err(|error| failed_read(payer, &error))
}

/// Logs the cause, and returns what the player is told.
pub(crate) fn failed_read(payer: &Payer, error: &dyn std::error::Error) -> Refusal {
    payer.log(|| tracing::error!(%error, "cannot read the database"));
    Code::Storage.because("The server could not read that from its disk.").advise("Tell the host.")
}
