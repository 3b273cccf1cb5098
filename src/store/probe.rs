//! Finds out whether the store can write, by writing. An idle server would learn it no other way.

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use super::disk::Room;
use super::sweep;
use super::writer::{Failure, Writer};
use crate::model::Storage;

/// An answer stands this long, so strangers who keep asking cause one write in this time.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// A disk that takes longer has as good as failed.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct WriteProbe(Mutex<Reading>);

struct Reading {
    storage: Storage,
    fresh_until: Option<Instant>,
}

impl WriteProbe {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Reading { storage: Storage::Ok, fresh_until: None }))
    }

    pub(super) async fn take(&self, writer: &Writer) -> Storage {
        let mut last = self.0.lock().await;
        if last.fresh_until.is_none_or(|until| until <= Instant::now()) {
            // Set first too, since an asker who hangs up cancels the rest.
            last.fresh_until = Some(Instant::now() + FRESH_FOR);
            last.storage = timeout(TIMEOUT, try_a_write(writer)).await.unwrap_or(Storage::Failing);
            last.fresh_until = Some(Instant::now() + FRESH_FOR);
        }
        last.storage
    }
}

async fn try_a_write(writer: &Writer) -> Storage {
    // SQLite skips a write that changes nothing, and this is the least that can be changed.
    let tick = |db: &_| sweep::add_uptime(db, Duration::from_micros(1));
    match writer.commit(Room::Plenty, tick).await {
        Ok(_) => Storage::Ok,
        Err(Failure::NoRoom) if writer.commit(Room::Little, tick).await.is_ok() => {
            Storage::NearlyFull
        }
        Err(_) => Storage::Failing,
    }
}
