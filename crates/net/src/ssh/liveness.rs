//! Whether an SSH client is still there, once its session has begun.
//!
//! The library's own pings begin during the handshake, where they end the connection of someone who
//! is slow to type a passphrase.

use std::convert::Infallible;

use parking_lot::Mutex;
use russh::server::Handle;
use tokio::time::{Instant, sleep, sleep_until};

use crate::heartbeat;

/// When any byte last came. `None` before the session.
#[derive(Default)]
pub(super) struct Liveness(Mutex<Option<Instant>>);

impl Liveness {
    pub(super) fn begin_session(&self) {
        *self.0.lock() = Some(Instant::now());
    }

    pub(super) fn note_input(&self) {
        if let Some(last_heard) = &mut *self.0.lock() {
            *last_heard = Instant::now();
        }
    }

    /// Pings the client, and resolves once it has been silent for too long.
    pub(super) async fn lost(&self, handle: Handle) {
        tokio::select! {
            () = self.long_silence() => {}
            never = self.keep_pinging(handle) => match never {},
        }
    }

    async fn long_silence(&self) {
        loop {
            let since = self.0.lock().unwrap_or_else(Instant::now);
            sleep_until(since + heartbeat::MAX_SILENCE).await;
            if *self.0.lock() == Some(since) {
                return;
            }
        }
    }

    async fn keep_pinging(&self, handle: Handle) -> Infallible {
        loop {
            sleep(heartbeat::INTERVAL).await;
            if self.0.lock().is_some() {
                // Any request that wants an answer will do as a ping, even one that is refused.
                let _refused = handle.cancel_forward_tcpip(String::new(), 0).await;
            }
        }
    }
}
