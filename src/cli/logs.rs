//! Logs go to standard error, filtered by `RUST_LOG`.

use std::io::{IsTerminal, stderr};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

/// When standard error is stuck, lines past this many are lost, and play goes on.
const MOST_WAITING_LINES: usize = 8_192;

/// The guard writes out what is left when it is dropped.
pub(super) fn start(default_level: &str) -> WorkerGuard {
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(default_level));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MOST_WAITING_LINES).finish(stderr());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_target(false);
    logs.with_ansi(stderr().is_terminal()).with_writer(writer).init();
    guard
}
