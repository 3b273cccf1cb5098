//! Logs go to standard error, filtered by `RUST_LOG`.

use std::io::{IsTerminal, stderr};
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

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

/// Writes to standard error, but gives up if that is stuck, so that the program can exit.
pub(super) fn with_timeout(write: impl FnOnce() + Send + 'static) {
    let (done, finished) = std::sync::mpsc::channel();
    let _ = std::thread::Builder::new().spawn(move || {
        write();
        done.send(())
    });
    let _ = finished.recv_timeout(Duration::from_secs(2));
}

pub(super) fn start(default_level: &str) -> Logs {
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(default_level));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(stderr());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_target(false);
    logs.with_ansi(stderr().is_terminal()).with_writer(writer).init();
    Logs(Some(guard))
}
