//! Who may see and reach whom: blocks, and what else a access has earned.

use super::{Hub, Person};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::{games, moderation, races, results};

const MOST_BLOCKS: usize = 100;

impl Hub {
    pub(crate) async fn block(&self, person: &Person, other: Player) -> Result<(), Refusal> {
        let (me, my_id, other_id) = (person.player(), person.id(), other.id);
        let blocked = self.store.write(move |db| {
            let has_room = moderation::blocks(db, me.id)?.len() < MOST_BLOCKS;
            if has_room {
                moderation::block(db, &me, &other)?;
            }
            Ok(has_room)
        });
        if !blocked.await? {
            return Err(Code::Full.because(format!(
                "You can block {MOST_BLOCKS} people. 'unblock' one first, or try 'chat off'."
            )));
        }
        if let Some(other) = self.people.get(other_id) {
            other.state.lock().access.blocked_by.insert(my_id);
        }
        let unfinished = self.store.read(move |db| games::unfinished(db, my_id)).await?;
        unfinished
            .into_iter()
            .filter_map(|id| self.tables.get(id))
            .for_each(|table| table.eject_watcher(other_id));
        self.recheck_onlooker(other_id);
        Ok(())
    }

    pub(crate) async fn unblock(&self, me: PlayerId, other: PlayerId) -> Result<(), Refusal> {
        self.store.write(move |db| moderation::unblock(db, me, other)).await?;
        if let Some(other) = self.people.get(other) {
            other.state.lock().access.blocked_by.remove(&me);
        }
        Ok(())
    }

    /// Tells those here whom `player` blocks, after the blocks have moved to a new id.
    pub(super) async fn spread_blocks_of(&self, player: PlayerId) -> Result<(), Refusal> {
        let blocks = self.store.read(move |db| moderation::blocks(db, player)).await?;
        for person in blocks.iter().filter_map(|(id, _)| self.people.get(*id)) {
            person.state.lock().access.blocked_by.insert(player);
        }
        Ok(())
    }

    /// Brings up to date what a person may see: their races as referee, and today's dailies.
    pub(crate) async fn refresh_viewer(&self, person: &Person) -> Result<(), Refusal> {
        let (id, day) = (person.id(), self.store.clock.today());
        let query =
            move |db: &_| Ok((races::refereed_by(db, id)?, results::daily_attempts(db, id, day)?));
        let (refereeing, attempts) = self.store.read(query).await?;
        let access = &mut person.state.lock().access;
        access.refereeing = refereeing;
        access.dailies_done = attempts
            .iter()
            .filter(|attempt| attempt.finished)
            .map(|done| (day, done.kind))
            .collect();
        Ok(())
    }
}
