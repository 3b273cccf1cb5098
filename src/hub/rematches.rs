//! One rematch for each race or table, however many of its players ask for it.

use std::sync::Arc;

use crate::model::GameId;
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::store::{Adds, Store, rematches};
use crate::util::keyed_lock::{KeyGuard, KeyedLock};

pub(crate) struct Rematches {
    /// By the earlier game, so only its own players ever wait.
    opening: KeyedLock<GameId>,
    store: Arc<Store>,
}

/// The sole right to open the rematch of one race or table, for as long as it is held.
pub(crate) struct Opening<'a> {
    /// The rematch that was last opened.
    pub existing: Option<GameId>,
    earlier: GameId,
    store: &'a Store,
    _sole: KeyGuard<'a, GameId>,
}

impl Rematches {
    pub(super) fn new(store: &Arc<Store>) -> Self {
        Self { opening: KeyedLock::new(), store: Arc::clone(store) }
    }

    pub(crate) async fn latest_together(
        &self,
        player: PlayerId,
    ) -> Result<Option<GameId>, Refusal> {
        self.store.read(move |db| rematches::latest_together(db, player)).await
    }

    pub(crate) async fn opening(&self, earlier: GameId) -> Result<Opening<'_>, Refusal> {
        let _sole = self.opening.lock(earlier).await;
        let existing = self.store.read(move |db| rematches::of(db, earlier)).await?;
        Ok(Opening { existing, earlier, store: &self.store, _sole })
    }
}

impl Opening<'_> {
    pub(crate) async fn record(self, later: GameId) -> Result<(), Refusal> {
        let earlier = self.earlier;
        self.store.write(Adds::Little, move |db| rematches::set(db, earlier, later)).await
    }
}
