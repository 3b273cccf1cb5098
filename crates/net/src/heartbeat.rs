//! How SSH and the WebSocket find out that a client has gone silent. TCP cannot tell them, since
//! behind a proxy it reaches only the proxy.

use std::time::Duration;

/// Also keeps the socket open through a proxy. nginx closes one that is quiet for a minute.
pub(super) const INTERVAL: Duration = Duration::from_secs(25);
/// The connection ends when one more ping is due.
pub(super) const MAX_UNANSWERED: usize = 2;
#[cfg(feature = "ssh")]
pub(super) const MAX_SILENCE: Duration = INTERVAL.saturating_mul(MAX_UNANSWERED as u32 + 1);
