//! Wakes when a table's round is due to close.

use std::sync::{Arc, Weak};

use tokio::sync::watch;
use tokio::time::sleep_until;

use super::Table;

/// It does not keep its table loaded, and has no timer running while the clock is stopped.
pub(crate) struct Alarm {
    table: Weak<Table>,
    changes: watch::Receiver<()>,
}

impl Alarm {
    pub(crate) fn new(table: &Arc<Table>) -> Self {
        Self { table: Arc::downgrade(table), changes: table.changes() }
    }

    /// `None` once the table has been unloaded.
    pub(crate) async fn ring(&mut self) -> Option<Arc<Table>> {
        loop {
            let due = self.table.upgrade()?.state.lock().round_closes_at();
            let Some(due) = due else {
                self.changes.changed().await.ok()?;
                continue;
            };
            tokio::select! {
                () = sleep_until(due) => return self.table.upgrade(),
                changed = self.changes.changed() => changed.ok()?,
            }
        }
    }
}
