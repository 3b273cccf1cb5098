//! The games that have watchers, and the watchers who are waiting for a game.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Connection;
use super::registry::Registry;
use crate::games::Kind;
use crate::model::Access;
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::table::{Cursor, Table};

/// What a watcher follows from one game to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Anything,
    /// For a bot that asks for any game, since it may be older than Rivals.
    AnythingButRivals,
    Rivals,
    Player(PlayerId),
    Course(Kind, String),
}

#[derive(Default)]
pub(crate) struct Followers {
    /// By what they wait for, so that a new game wakes only those whom it suits.
    waiting: Mutex<HashMap<Target, HashMap<PlayerId, Arc<Connection>>>>,
    pub(super) watched: Registry<Table>,
}

impl Target {
    pub(super) fn suits(&self, table: &Table) -> bool {
        let course = &table.header.course;
        match self {
            Self::Anything => true,
            Self::AnythingButRivals => course.kind() != Kind::Rivals,
            Self::Rivals => course.kind() == Kind::Rivals,
            Self::Player(player) => table.players().contains(player),
            Self::Course(kind, name) => course.kind() == *kind && course.name == *name,
        }
    }
}

impl Followers {
    pub(crate) fn watch(&self, table: &Arc<Table>, access: &Access) -> Result<Cursor, Refusal> {
        let cursor = Cursor::watch(table, access)?;
        self.watched.insert(table.header.id, table);
        Ok(cursor)
    }

    /// Watches the game that `find` gives. With none, the next that suits comes to the inbox.
    pub(crate) fn watch_or_wait(
        &self,
        watcher: &Arc<Connection>,
        target: &Target,
        find: impl FnOnce(&Access) -> Option<Arc<Table>>,
    ) -> Option<Cursor> {
        let access = watcher.access();
        // Held throughout, so that no game can go live unseen between the search and the wait.
        let mut waiting = self.waiting.lock();
        let cursor = find(&access).and_then(|table| self.watch(&table, &access).ok());
        if cursor.is_none() {
            waiting.entry(target.clone()).or_default().insert(access.player, Arc::clone(watcher));
        }
        cursor
    }

    pub(crate) fn stop_waiting(&self, watcher: &Arc<Connection>, target: &Target) {
        let (id, mut waiting) = (watcher.id(), self.waiting.lock());
        let Some(watchers) = waiting.get_mut(target) else { return };
        if watchers.get(&id).is_some_and(|listed| Arc::ptr_eq(listed, watcher)) {
            watchers.remove(&id);
        }
        if watchers.is_empty() {
            waiting.remove(target);
        }
    }

    /// Gives those who wait for such a game a cursor at once, so that they miss no move of it.
    pub(crate) fn offer(&self, table: &Arc<Table>) {
        let mut waiting = self.waiting.lock();
        if waiting.is_empty() {
            return;
        }
        let course = Target::Course(table.header.course.kind(), table.header.course.name.clone());
        let general = [Target::Anything, Target::AnythingButRivals, Target::Rivals, course];
        let targets = table.players().into_iter().map(Target::Player).chain(general);
        for target in targets.filter(|target| target.suits(table)) {
            let Some(watchers) = waiting.get_mut(&target) else { continue };
            watchers.retain(|_, watcher| {
                let cursor = self.watch(table, &watcher.access());
                cursor.map(|cursor| watcher.inbox.offer(cursor)).is_err()
            });
        }
    }
}
