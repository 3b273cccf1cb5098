//! Blocks: one player shutting another out of their talk and their games.

use std::sync::Arc;

use super::races::Races;
use super::tables::Tables;
use super::{Connection, Online};
use crate::player::{Name, Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::{Adds, Store, games, moderation};
use crate::table::Table;

const MOST_BLOCKS: usize = 100;

pub(crate) struct Blocks {
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Blocks {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    /// Everyone whom `player` blocks.
    pub(crate) async fn of(&self, player: PlayerId) -> Result<Vec<(PlayerId, Name)>, Refusal> {
        self.store.read(move |db| moderation::blocks(db, player)).await
    }

    pub(crate) async fn block(&self, blocker: &Connection, other: Player) -> Result<(), Refusal> {
        let (me, my_id, other_id) = (blocker.player(), blocker.id(), other.id);
        let other = self.online.latest(&other);
        let blocked = self.store.write(Adds::Something, move |db| {
            let has_room = moderation::blocks(db, me.id)?.len() < MOST_BLOCKS;
            if has_room {
                moderation::block(db, &me, &other())?;
            }
            Ok(has_room)
        });
        if !blocked.await? {
            return Err(Code::Full.because(format!(
                "You can block {MOST_BLOCKS} people. 'unblock' one first, or try 'chat off'."
            )));
        }
        if let Some(other) = self.online.get(other_id) {
            other.state.lock().blocked_by.insert(my_id);
        }
        for table in self.loaded_games_of(my_id).await? {
            table.eject_watcher(other_id);
        }
        self.races.recheck_watcher(other_id);
        Ok(())
    }

    pub(crate) async fn unblock(&self, me: PlayerId, other: PlayerId) -> Result<(), Refusal> {
        self.store.write(Adds::Little, move |db| moderation::unblock(db, me, other)).await?;
        if let Some(other) = self.online.get(other) {
            other.state.lock().blocked_by.remove(&me);
            self.tables.reopen(&self.loaded_games_of(me).await?);
        }
        Ok(())
    }

    async fn loaded_games_of(&self, player: PlayerId) -> Result<Vec<Arc<Table>>, Refusal> {
        let unfinished = self.store.read(move |db| games::unfinished(db, player)).await?;
        Ok(unfinished.into_iter().filter_map(|id| self.tables.get(id)).collect())
    }
}
