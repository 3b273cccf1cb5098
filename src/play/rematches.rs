//! One rematch for each race or table, however many of its players ask for it.

use std::sync::Arc;

use protocol::Refusal;

use super::sql;
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::ids::GameId;
use crate::util::keyed_lock::{KeyGuard, KeyedLock};

pub(crate) struct Rematches {
    /// Keyed by the earlier game, so only that game's players wait for each other.
    opening: KeyedLock<GameId>,
    store: Arc<Store>,
}

/// A lock on one race's or table's rematch. Only its holder may open one.
pub(crate) struct Opening<'a> {
    /// The rematch that was last opened.
    pub existing: Option<GameId>,
    earlier: GameId,
    store: &'a Store,
    _sole: KeyGuard<'a, GameId>,
}

impl Rematches {
    pub(crate) fn new(store: &Arc<Store>) -> Self {
        Self { opening: KeyedLock::new(), store: Arc::clone(store) }
    }

    pub(crate) async fn opening(
        &self,
        payer: &Payer,
        earlier: GameId,
    ) -> Result<Opening<'_>, Refusal> {
        let _sole = self.opening.lock(earlier).await;
        let existing = self.store.read(payer, move |db| sql::rematch_of(db, earlier)).await?;
        Ok(Opening { existing, earlier, store: &self.store, _sole })
    }
}

impl Opening<'_> {
    pub(crate) async fn record(self, payer: &Payer, later: GameId) -> Result<(), Refusal> {
        let earlier = self.earlier;
        self.store.write(payer, Quota::Exempt, move |db| sql::set_rematch(db, earlier, later)).await
    }
}
