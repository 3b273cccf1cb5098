//! Blocks: one player shutting another out of their talk and their games.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::Tables;
use crate::identity::{Connection, Online, Player, PlayerId};
use crate::store::{Quota, Store, games, moderation};

const MAX_BLOCKS: usize = 100;

pub(crate) struct Blocks {
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
}

impl Blocks {
    pub(super) fn new(store: &Arc<Store>, online: &Arc<Online>, tables: &Arc<Tables>) -> Self {
        Self { store: Arc::clone(store), online: Arc::clone(online), tables: Arc::clone(tables) }
    }

    pub(crate) async fn block(&self, blocker: &Connection, other: Player) -> Result<(), Refusal> {
        let (me, my_id, other_id) = (blocker.player(), blocker.id(), other.id);
        let other = self.online.latest(&other);
        let blocked = self.store.write(&blocker.payer, Quota::New, move |db| {
            let has_room = moderation::blocks(db, me.id)?.len() < MAX_BLOCKS;
            if has_room {
                moderation::block(db, &me, &other())?;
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
        let (payer, me) = (&blocker.payer, blocker.id());
        self.store
            .write(payer, Quota::Exempt, move |db| moderation::unblock(db, me, other))
            .await?;
        if let Some(other) = self.online.get(other) {
            other.remove_blocker(me);
            self.tables
                .offer_again(&self.store.read(payer, move |db| games::unfinished(db, me)).await?);
        }
        Ok(())
    }
}
