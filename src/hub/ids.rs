//! The one sequence of ids that games and races share.

use std::sync::atomic::{AtomicI64, Ordering};

use crate::model::GameId;
use crate::refusal::Refusal;
use crate::store::{Store, games};

pub(super) struct GameIds(AtomicI64);

impl GameIds {
    pub(super) async fn new(store: &Store) -> Result<Self, Refusal> {
        store.read(games::highest_id).await.map(AtomicI64::new).map(Self)
    }

    /// The first of `count` new ids.
    pub(super) fn take(&self, count: usize) -> GameId {
        GameId(self.0.fetch_add(count as i64, Ordering::Relaxed) + 1)
    }
}
