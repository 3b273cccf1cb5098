//! Finds games for those who watch from one game to the next.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Hub, Person, Spot};
use crate::games::Kind;
use crate::model::Access;
use crate::player::PlayerId;
use crate::refusal::Refusal;
use crate::table::{Cursor, Table};
use crate::view::TableScene;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Anything,
    Player(PlayerId),
    Labyrinth(String),
}

/// Those waiting for a game, by what they wait for, so that a new game wakes only its own.
#[derive(Default)]
pub(super) struct Followers(Mutex<HashMap<Target, HashMap<PlayerId, Arc<Person>>>>);

/// A watcher's standing wish. Dropping it stops any waiting.
pub(crate) struct Following {
    hub: Arc<Hub>,
    person: Arc<Person>,
    target: Target,
}

impl Target {
    fn suits(&self, table: &Table) -> bool {
        let course = &table.header.course;
        match self {
            Self::Anything => true,
            Self::Player(player) => table.players().contains(player),
            Self::Labyrinth(name) => course.kind() == Kind::Quest && course.name == *name,
        }
    }
}

impl Following {
    pub(crate) fn new(hub: &Arc<Hub>, person: &Arc<Person>, target: Target) -> Self {
        Self { hub: Arc::clone(hub), person: Arc::clone(person), target }
    }

    /// Whether someone that this watcher came for is still playing in `scene`.
    pub(crate) fn is_content_with(&self, scene: &TableScene) -> bool {
        let mut present = scene.seats.iter().filter(|seat| seat.present);
        present.any(|seat| !matches!(self.target, Target::Player(wanted) if wanted != seat.player))
    }

    /// The best game to watch now. With none, the next to go live arrives in the person's post.
    pub(crate) fn seek(&self) -> Option<Cursor> {
        let (hub, access) = (&self.hub, self.person.access());
        // Held throughout, so that no game can go live unseen between the search and the wait.
        let mut followers = hub.followers.0.lock();
        let suits = |table: &Arc<Table>| self.target.suits(table);
        let table = match &self.target {
            Target::Player(player) => hub.table_of(*player).filter(suits),
            _ => {
                let crowds = hub
                    .watched
                    .iter()
                    .filter(suits)
                    .filter_map(|table| Some((table.crowd_for(&access)?, table)));
                let most_watched =
                    crowds.filter(|(crowd, _)| *crowd > 0).max_by_key(|(crowd, _)| *crowd);
                most_watched
                    .map(|(_, table)| table)
                    .or_else(|| hub.live_tables(&access).find(suits))
            }
        };
        let cursor = table.and_then(|table| hub.watch(&table, &access).ok());
        if cursor.is_none() {
            followers
                .entry(self.target.clone())
                .or_default()
                .insert(access.player, Arc::clone(&self.person));
        }
        cursor
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let mut followers = self.hub.followers.0.lock();
        let Some(waiting) = followers.get_mut(&self.target) else { return };
        let id = self.person.id();
        if waiting.get(&id).is_some_and(|person| Arc::ptr_eq(person, &self.person)) {
            waiting.remove(&id);
        }
        if waiting.is_empty() {
            followers.remove(&self.target);
        }
    }
}

impl Hub {
    pub(crate) fn watch(&self, table: &Arc<Table>, access: &Access) -> Result<Cursor, Refusal> {
        let cursor = Cursor::watch(table, access)?;
        self.watched.insert(table.header.id, table);
        Ok(cursor)
    }

    /// Where a player is playing now.
    pub(crate) fn table_of(&self, player: PlayerId) -> Option<Arc<Table>> {
        let Spot::Playing(id) = self.people.get(player)?.spot() else { return None };
        self.tables.get(id)
    }

    /// Seats the waiting watchers at once, so that they miss no move however quick the player is.
    pub(crate) fn went_live(&self, table: &Arc<Table>) {
        let mut followers = self.followers.0.lock();
        if followers.is_empty() {
            return;
        }
        let anyone = [Target::Anything, Target::Labyrinth(table.header.course.name.clone())];
        let targets = table.players().into_iter().map(Target::Player).chain(anyone);
        for target in targets.filter(|target| target.suits(table)) {
            let Some(waiting) = followers.get_mut(&target) else { continue };
            waiting.retain(|_, person| {
                self.watch(table, &person.access()).map(|cursor| person.offer(cursor)).is_err()
            });
        }
    }
}
