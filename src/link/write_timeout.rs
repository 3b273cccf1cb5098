//! The deadline on a client that has stopped reading.

use std::io;
use std::pin::pin;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::timeout;

use crate::config::Limits;

/// How long the client may leave a reply unread.
#[derive(Clone, Copy)]
pub(super) struct WriteTimeout(Option<Duration>);

impl WriteTimeout {
    pub(super) fn new(limits: &Limits) -> Self {
        Self(limits.unread_seconds.duration())
    }

    /// Fails with `TimedOut` if `write` takes too long.
    pub(super) async fn run<T>(self, write: impl Future<Output = T>) -> io::Result<T> {
        let mut write = pin!(write);
        // Nearly every reply fits the socket at once, and so needs no timer.
        match (write.as_mut().now_or_never(), self.0) {
            (Some(written), _) => Ok(written),
            (None, Some(write_timeout)) => Ok(Box::pin(timeout(write_timeout, write)).await?),
            (None, None) => Ok(write.await),
        }
    }
}
