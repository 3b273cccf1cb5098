//! The one sequence of ids that games and races share.

use std::sync::atomic::{AtomicI64, Ordering};

use tokio::sync::{Mutex as AsyncMutex, MutexGuard};

use crate::model::GameId;
use crate::refusal::Refusal;
use crate::store::{Store, games};

pub(super) struct GameIds {
    last: AtomicI64,
    loading: AsyncMutex<()>,
}

impl GameIds {
    pub(super) async fn new(store: &Store) -> Result<Self, Refusal> {
        let last = AtomicI64::new(store.read(games::highest_id).await?);
        Ok(Self { last, loading: AsyncMutex::default() })
    }

    /// The first of `count` new ids.
    pub(super) fn take(&self, count: usize) -> GameId {
        GameId(self.last.fetch_add(count as i64, Ordering::Relaxed) + 1)
    }

    /// Held while a game or race is loaded or removed, so that each is in memory once.
    pub(super) async fn lock_loading(&self) -> MutexGuard<'_, ()> {
        self.loading.lock().await
    }
}
