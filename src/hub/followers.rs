//! The games that have watchers, and the watchers who are waiting for a game.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use protocol::Refusal;

use super::registry::Registry;
use crate::access::{Access, Viewer};
use crate::games::Kind;
use crate::identity::{Connection, PlayerId};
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

pub(crate) struct Followers {
    access: Arc<Access>,
    /// By what they wait for, so that a new game wakes only those whom it suits.
    waiting: Mutex<HashMap<Target, HashMap<PlayerId, Arc<Connection>>>>,
    pub(super) watched: Registry<Table>,
}

impl Target {
    pub(super) fn suits(&self, table: &Table) -> bool {
        let course = table.course();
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
    pub(super) fn new(access: &Arc<Access>) -> Self {
        Self { access: Arc::clone(access), waiting: Mutex::default(), watched: Registry::default() }
    }

    pub(crate) fn watch(&self, table: &Arc<Table>, viewer: &Viewer) -> Result<Cursor, Refusal> {
        let cursor = Cursor::watch(table, viewer)?;
        self.watched.insert(table.id, table);
        Ok(cursor)
    }

    /// Watches the game that `find` gives. With none, the next that suits comes to the inbox.
    pub(crate) fn watch_or_wait(
        &self,
        watcher: &Arc<Connection>,
        target: &Target,
        find: impl FnOnce(&Viewer) -> Option<Arc<Table>>,
    ) -> Option<Cursor> {
        let viewer = self.access.viewer(watcher);
        // Held throughout, so that no game can go live unseen between the search and the wait.
        let mut waiting = self.waiting.lock();
        let cursor = find(&viewer).and_then(|table| self.watch(&table, &viewer).ok());
        if cursor.is_none() {
            waiting.entry(target.clone()).or_default().insert(viewer.player, Arc::clone(watcher));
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
        let course = table.course();
        let course = Target::Course(course.kind(), course.name.clone());
        let general = [Target::Anything, Target::AnythingButRivals, Target::Rivals, course];
        let targets = table.players().into_iter().map(Target::Player).chain(general);
        for target in targets.filter(|target| target.suits(table)) {
            let Some(watchers) = waiting.get_mut(&target) else { continue };
            watchers.retain(|_, watcher| {
                let cursor = self.watch(table, &self.access.viewer(watcher));
                cursor.map(|cursor| watcher.inbox.offer(cursor)).is_err()
            });
        }
    }
}
