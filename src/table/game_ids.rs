//! The one sequence of ids that games and races share.

use std::sync::atomic::{AtomicI64, Ordering};

use protocol::Refusal;

use super::sql;
use crate::cost::Payer;
use crate::db::Store;
use crate::ids::GameId;

pub(crate) struct GameIds(AtomicI64);

impl GameIds {
    pub(super) async fn new(store: &Store) -> Result<Self, Refusal> {
        store.read(&Payer::SERVER, sql::highest_id).await.map(AtomicI64::new).map(Self)
    }

    pub(crate) fn next(&self) -> GameId {
        GameId(self.0.fetch_add(1, Ordering::Relaxed) + 1)
    }
}
