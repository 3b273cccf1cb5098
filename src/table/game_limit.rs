//! The limit on how many unfinished games a player may have.

use std::sync::Arc;

use games::words::list;
use protocol::{Code, Refusal};

use crate::config::{Cap, Limits};
use crate::cost::Payer;
use crate::db::{self, Db, Quota, Store};
use crate::identity;
use crate::ids::PlayerId;

pub(crate) struct GameLimit {
    store: Arc<Store>,
    unfinished_games: Cap,
}

impl GameLimit {
    pub(super) fn new(store: &Arc<Store>, limits: &Limits) -> Self {
        Self { store: Arc::clone(store), unfinished_games: limits.unfinished_games }
    }

    /// Stores `change`, which gives `player` one more game, unless they have too many already.
    /// Nothing is ever removed to make room.
    pub(crate) async fn add_game<T: Send + 'static>(
        &self,
        payer: &Payer,
        player: PlayerId,
        change: impl Fn(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let cap = self.unfinished_games;
        let outcome = self.store.write(payer, Quota::New, move |db| {
            if is_at_cap(db, player, cap)? { Ok(None) } else { change(db).map(Some) }
        });
        match outcome.await? {
            Some(done) => Ok(done),
            None => Err(self.too_many(payer, player).await?),
        }
    }

    pub(crate) async fn check_room_for_a_game(
        &self,
        payer: &Payer,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let cap = self.unfinished_games;
        if self.store.read(payer, move |db| is_at_cap(db, player, cap)).await? {
            return Err(self.too_many(payer, player).await?);
        }
        Ok(())
    }

    async fn too_many(&self, payer: &Payer, player: PlayerId) -> Result<Refusal, Refusal> {
        let unfinished =
            self.store.read(payer, move |db| identity::sql::unfinished(db, player)).await?;
        Ok(Code::TooManyGames
            .because(format!("You can have only {} unfinished games.", self.unfinished_games.0))
            .advise(format!("Yours include {}.", list(unfinished.iter().take(10), "and")))
            .advise("'resume ID' one of them, and finish it or 'resign'."))
    }
}

fn is_at_cap(db: &Db, player: PlayerId, Cap(max): Cap) -> db::Result<bool> {
    Ok(max != 0 && identity::sql::has_unfinished(db, player, max)?)
}
