//! Blocks: one player shutting another out of their talk and their games.

use std::sync::Arc;

use protocol::{Code, Refusal};

use crate::db::{Quota, Store};
use crate::identity::{self, Connection, Online, Player};
use crate::ids::PlayerId;
use crate::table::Tables;
use crate::watch::Followers;

const MAX_BLOCKS: usize = 100;

pub(crate) struct Blocks {
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    followers: Arc<Followers>,
}

impl Blocks {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        followers: &Arc<Followers>,
    ) -> Self {
        Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            followers: Arc::clone(followers),
        }
    }

    pub(crate) async fn block(&self, blocker: &Connection, other: Player) -> Result<(), Refusal> {
        let me = blocker.player();
        let my_id = blocker.id();
        let other_id = other.id;
        let other = self.online.latest(&other);
        let blocked = self.store.write(&blocker.payer, Quota::New, move |db| {
            let has_room = identity::sql::blocks::of(db, me.id)?.len() < MAX_BLOCKS;
            if has_room {
                identity::sql::blocks::add(db, &me, &other())?;
            }
            Ok(has_room)
        });
        if !blocked.await? {
            return Err(Code::Full
                .because(format!("You can block {MAX_BLOCKS} people."))
                .advise("'unblock' one first, or try 'chat off'."));
        }
        if let Some(other) = self.online.get(other_id) {
            other.add_blockers([my_id]);
        }
        Ok(())
    }

    pub(crate) async fn unblock(
        &self,
        blocker: &Connection,
        other: PlayerId,
    ) -> Result<(), Refusal> {
        let payer = &blocker.payer;
        let me = blocker.id();
        self.store
            .write(payer, Quota::Exempt, move |db| identity::sql::blocks::remove(db, me, other))
            .await?;
        if let Some(other) = self.online.get(other) {
            other.remove_blocker(me);
            // They may have been waiting to watch one of these.
            let unfinished =
                self.store.read(payer, move |db| identity::sql::unfinished(db, me)).await?;
            for table in unfinished.into_iter().filter_map(|id| self.tables.get(id)) {
                self.followers.offer(&table);
            }
        }
        Ok(())
    }
}
