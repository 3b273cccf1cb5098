//! Logs go to standard error, filtered by `RUST_LOG`.
//!
//! Records of the `log` crate are left out: libraries write them in a client's own words, and
//! outside its share of the log.

use std::io::{IsTerminal, stderr};
use std::time::Duration;

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// When standard error is stuck, lines past this many are lost, and play goes on.
const MAX_WAITING_LINES: usize = 8_192;

/// Writes out the lines that are left when it is dropped, unless standard error is stuck.
pub(super) struct Logs(Option<WorkerGuard>);

impl Drop for Logs {
    fn drop(&mut self) {
        let guard = self.0.take();
        with_timeout(|| drop(guard));
    }
}

/// Runs a write to standard error, but gives up if that is stuck, so that the program can exit.
pub(super) fn with_timeout(write: impl FnOnce() + Send + 'static) {
    let (done, finished) = std::sync::mpsc::channel();
    let _ = std::thread::Builder::new().spawn(move || {
        write();
        done.send(())
    });
    let _ = finished.recv_timeout(Duration::from_secs(2));
}

pub(super) fn start(default_level: Level) -> Logs {
    let wanted = std::env::var("RUST_LOG").ok().filter(|wanted| !wanted.is_empty());
    let usual = Targets::new().with_default(default_level);
    let (filter, fault) = match wanted.map(|wanted| wanted.parse()) {
        None => (usual, None),
        Some(Ok(filter)) => (filter, None),
        Some(Err(fault)) => (usual, Some(fault)),
    };
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(stderr());
    let has_colour = stderr().is_terminal() && system::enable_colour();
    let logs = tracing_subscriber::fmt().with_max_level(LevelFilter::TRACE).with_target(false);
    logs.with_ansi(has_colour).with_writer(writer).finish().with(filter).init();
    if let Some(fault) = fault {
        tracing::warn!("RUST_LOG is ignored: {fault}");
    }
    Logs(Some(guard))
}
