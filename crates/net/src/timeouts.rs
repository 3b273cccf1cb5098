//! Deadlines on a client that has stopped reading, or does not hang up.

use std::io;
use std::pin::pin;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::timeout;

/// How long the client may leave a reply unread. `None` is for ever.
#[derive(Clone, Copy, Default)]
pub struct WriteTimeout(pub Option<Duration>);

impl WriteTimeout {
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

/// Gives `close` a moment to wait for the client to close its own side. Closing a socket with input
/// unread would send a reset, and the client would lose the last reply.
pub(crate) async fn linger(close: impl Future) {
    const LINGER: Duration = Duration::from_secs(1);
    let _ = timeout(LINGER, close).await;
}
