//! One rematch for each race or table, however many of its players ask for it.

use std::sync::Arc;

use protocol::Refusal;

use crate::cost::Payer;
use crate::model::GameId;
use crate::store::{Quota, Store, rematches};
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

    pub(crate) async fn opening(
        &self,
        payer: &Payer,
        earlier: GameId,
    ) -> Result<Opening<'_>, Refusal> {
        let _sole = self.opening.lock(earlier).await;
        let existing = self.store.read(payer, move |db| rematches::of(db, earlier)).await?;
        Ok(Opening { existing, earlier, store: &self.store, _sole })
    }
}

impl Opening<'_> {
    pub(crate) async fn record(self, payer: &Payer, later: GameId) -> Result<(), Refusal> {
        let earlier = self.earlier;
        self.store.write(payer, Quota::Exempt, move |db| rematches::set(db, earlier, later)).await
    }
}
