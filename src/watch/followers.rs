//! The games that have watchers, and the watchers who are waiting for a game.

use std::collections::HashMap;
use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use protocol::{Kind, Refusal};

use crate::access::{Access, Viewer};
use crate::bus::Listener;
use crate::cost::Payer;
use crate::identity::{Activity, Connection};
use crate::ids::PlayerId;
use crate::table::{Cursor, Table, TableEvent};
use crate::util::Registry;

/// What a watcher follows from one game to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Anything,
    /// The house's quests, and never anyone's own game.
    House,
    Kind(Kind),
    Player(PlayerId),
    Course(Kind, String),
}

/// One connection that follows a target.
pub(crate) struct Follower {
    pub target: Target,
    pub connection: Arc<Connection>,
    /// The game that it has been waiting for.
    offer: Mutex<Option<Cursor>>,
}

impl Follower {
    pub(crate) fn new(connection: &Arc<Connection>, target: Target) -> Arc<Self> {
        Arc::new(Self { target, connection: Arc::clone(connection), offer: Mutex::default() })
    }

    pub(crate) fn take_offer(&self) -> Option<Cursor> {
        self.offer.lock().take()
    }
}

pub(crate) struct Followers {
    access: Arc<Access>,
    /// Followers, by what they wait for, so that a new game wakes only those whom it suits.
    waiting: Mutex<HashMap<Target, HashMap<PlayerId, Arc<Follower>>>>,
    pub(super) watched: Registry<Table>,
}

impl Target {
    /// A quest that its watchers steer suits none: it is shown only until there is a game that does.
    pub(super) fn suits(&self, table: &Table) -> bool {
        if table.mode.is_crowd() {
            return false;
        }
        let course = table.course();
        match self {
            Self::House => false,
            Self::Anything => true,
            Self::Kind(kind) => course.kind() == *kind,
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
        let cursor = viewer.watch(table)?;
        self.watched.insert(table.id, table);
        Ok(cursor)
    }

    /// Watches the game that `find` gives. With none, the next that suits is offered to `follower`.
    pub(crate) fn watch_or_wait(
        &self,
        follower: &Arc<Follower>,
        find: impl FnOnce(&Viewer) -> Option<Arc<Table>>,
    ) -> Option<Cursor> {
        let viewer = self.access.viewer(&follower.connection);
        // Held throughout, so that no game can go live unseen between the search and the wait.
        let mut waiting = self.waiting.lock();
        let cursor = find(&viewer).and_then(|table| self.watch(&table, &viewer).ok());
        if cursor.is_none() {
            waiting
                .entry(follower.target.clone())
                .or_default()
                .insert(viewer.player, Arc::clone(follower));
        }
        cursor
    }

    pub(crate) fn stop_waiting(&self, follower: &Arc<Follower>) {
        let target = &follower.target;
        let id = follower.connection.id();
        let mut waiting = self.waiting.lock();
        let Some(watchers) = waiting.get_mut(target) else { return };
        if watchers.get(&id).is_some_and(|listed| Arc::ptr_eq(listed, follower)) {
            watchers.remove(&id);
        }
        if watchers.is_empty() {
            waiting.remove(target);
        }
    }

    /// Has those who wait with nothing in view look again for something to see meanwhile.
    pub(crate) fn wake_the_idle(&self) {
        let waiting = self.waiting.lock();
        for follower in waiting.get(&Target::Anything).into_iter().flat_map(HashMap::values) {
            if matches!(follower.connection.activity(), Activity::Watching(None)) {
                follower.connection.inbox.wake();
            }
        }
    }

    /// Gives those who wait for such a game a cursor at once, so that they miss no move of it.
    pub(crate) fn offer(&self, table: &Arc<Table>) {
        let mut waiting = self.waiting.lock();
        if waiting.is_empty() {
            return;
        }
        let course = table.course();
        let kind = course.kind();
        let general =
            [Target::Anything, Target::Kind(kind), Target::Course(kind, course.name.clone())];
        let targets = table.players().into_iter().map(Target::Player).chain(general);
        for target in targets {
            let Some(watchers) = waiting.get_mut(&target) else { continue };
            watchers.retain(|_, follower| {
                let Ok(cursor) = self.watch(table, &self.access.viewer(&follower.connection))
                else {
                    return true;
                };
                *follower.offer.lock() = Some(cursor);
                follower.connection.inbox.wake();
                false
            });
        }
    }
}

impl Listener<TableEvent> for Followers {
    fn on_event<'a>(
        self: Arc<Self>,
        _: &'a Payer,
        event: &'a TableEvent,
    ) -> BoxFuture<'a, Result<(), Refusal>> {
        if let TableEvent::SeatsChanged(table) = event {
            self.offer(table);
        }
        Box::pin(async { Ok(()) })
    }
}
