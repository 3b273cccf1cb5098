//! `questline admin backup`.

use std::path::PathBuf;

use crate::cli::print;
use crate::db::{Db, backup};

/// A signal interrupts the copy, which then takes its partial file away.
pub(super) fn run(db: Db, path: PathBuf) -> anyhow::Result<()> {
    let interrupt = db.get_interrupt_handle();
    let done = format!("Backed up to {}.\n", path.display());
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let stop = system::stop_signal()?;
        tokio::spawn(async move {
            stop.await;
            interrupt.interrupt();
        });
        tokio::task::spawn_blocking(move || backup::write(&db, &path)).await?
    })?;
    print(&done)
}
