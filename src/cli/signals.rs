//! The signals that ask the program to stop.

use std::io::{self, IsTerminal, stdout};

use futures::future::select_all;
use tokio::signal::unix::{SignalKind, signal};

/// Resolves on Ctrl-C, on SIGTERM, or when the terminal closes. All are caught from this call on.
pub(super) fn stop() -> io::Result<impl Future<Output = ()>> {
    let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    if !is_under_nohup() {
        signals.push(signal(SignalKind::hangup())?);
    }
    // Caught and ignored, so that a limit on file size fails a write and not the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

/// `nohup` has SIGHUP ignored, and catching it would undo that. Linux tells which signals are
/// ignored. Elsewhere we go by `nohup` also taking standard output off the terminal.
fn is_under_nohup() -> bool {
    let ignores_hangup = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u64::from_str_radix(mask.trim(), 16).ok()? & 1 == 1)
    };
    ignores_hangup().unwrap_or_else(|| !stdout().is_terminal())
}
