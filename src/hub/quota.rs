//! The limit on how many unfinished games a player may have.

use std::sync::Arc;

use crate::config::{Cap, Limits};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::store::{self, Db, Store, games};
use crate::util::words::list;

pub(super) struct Quota {
    store: Arc<Store>,
    unfinished_games: Cap,
}

impl Quota {
    pub(super) fn new(store: &Arc<Store>, limits: &Limits) -> Self {
        Self { store: Arc::clone(store), unfinished_games: limits.unfinished_games }
    }

    /// Stores `change`, which gives `player` one more game, unless they have too many already.
    /// Nothing is ever removed to make room.
    pub(super) async fn add_game<T: Send + 'static>(
        &self,
        player: PlayerId,
        change: impl FnOnce(&Db) -> store::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Cap(most) = self.unfinished_games;
        let outcome = self.store.write(move |db| {
            let is_full = most != 0 && games::has_unfinished(db, player, most)?;
            if is_full { Ok(None) } else { change(db).map(Some) }
        });
        if let Some(done) = outcome.await? {
            return Ok(done);
        }
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        Err(Code::TooManyGames.because(format!(
            "You can have {most} unfinished games, and yours include {}. 'resume ID' one of them, and finish it or 'resign'.",
            list(unfinished.iter().take(10), "and"),
        )))
    }

    pub(super) async fn check_room_for_a_game(&self, player: PlayerId) -> Result<(), Refusal> {
        self.add_game(player, |_| Ok(())).await
    }
}
