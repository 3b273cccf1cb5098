//! The thread that answers queries.

use std::io;
use std::sync::Arc;

use super::{Db, QUEUE_DEPTH, Result as SqlResult};
use crate::refusal::{Code, Refusal};
use crate::util::worker::Worker;

#[derive(Clone)]
pub(crate) struct Reader(Arc<Worker<Db>>);

impl Reader {
    pub(crate) fn spawn(db: Db) -> io::Result<Self> {
        Worker::spawn("reader", QUEUE_DEPTH, || db).map(Arc::new).map(Self)
    }

    /// Runs `query` on one consistent state of the database.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> SqlResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let answer =
            self.0.run(|db| db.unchecked_transaction().and_then(|_open| query(db))).await?;
        answer.map_err(|error| {
            tracing::error!(%error, "cannot read the database");
            Code::Storage.because("The server could not read that from its disk. Tell the host.")
        })
    }
}
