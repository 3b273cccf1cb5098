//! Finds out whether the store can write, by writing. An idle server would learn it no other way.

use std::time::Duration;

use protocol::StorageHealth;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use super::add_uptime;
use super::disk::Room;
use super::writer::{Failure, Writer};

/// A result is reused for this long, so that a flood of health checks causes few writes.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// A disk that takes longer has as good as failed.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct WriteProbe(Mutex<Reading>);

struct Reading {
    storage: StorageHealth,
    fresh_until: Option<Instant>,
}

impl WriteProbe {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Reading { storage: StorageHealth::Ok, fresh_until: None }))
    }

    pub(super) async fn take(&self, writer: &Writer) -> StorageHealth {
        let mut last = self.0.lock().await;
        if last.fresh_until.is_none_or(|until| until <= Instant::now()) {
            // Set before the write too, since this future is dropped if its client hangs up.
            last.fresh_until = Some(Instant::now() + FRESH_FOR);
            last.storage =
                timeout(TIMEOUT, try_a_write(writer)).await.unwrap_or(StorageHealth::Failing);
            last.fresh_until = Some(Instant::now() + FRESH_FOR);
        }
        last.storage
    }
}

async fn try_a_write(writer: &Writer) -> StorageHealth {
    // SQLite skips a write that changes nothing, and this is the least that can be changed.
    let tick = |db: &_| add_uptime(db, Duration::from_micros(1));
    match writer.commit(Room::Plenty, tick).await {
        Ok(_) => StorageHealth::Ok,
        Err(Failure::NoRoom) if writer.commit(Room::Little, tick).await.is_ok() => {
            StorageHealth::NearlyFull
        }
        Err(_) => StorageHealth::Failing,
    }
}
