//! Who is connected, and under which names.

mod connection;
mod inbox;
mod names;
mod recent;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use games::words::{nearest, quote};
use parking_lot::Mutex;
use protocol::{Code, Refusal, Seen, WayIn};

use super::{Identity, Player};
use crate::cost::Payer;
use crate::ids::PlayerId;
use crate::names::{Name, NameSkeleton};
use names::Names;
use recent::Recent;

pub(crate) use connection::{Activity, Connection};
pub(crate) use inbox::{Delivery, Dismissal, Message, Update};

/// "Did you mean" looks at this many names, so that a typo costs the same in any crowd.
const MAX_SUGGESTED: usize = 256;

pub(crate) struct Online {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    by_id: BTreeMap<PlayerId, Arc<Connection>>,
    names: Names,
    recent: Recent,
    last_id: i64,
    /// The numbers of guests who came and went without a word, as a health check does.
    spare_ids: BTreeSet<PlayerId>,
    playing: usize,
    watching: usize,
    is_stopping: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Headcount {
    pub playing: usize,
    pub watching: usize,
}

pub(super) struct Reservation<'a>(&'a Online, NameSkeleton);

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.0.state.lock().names.release(&self.1);
    }
}

impl State {
    fn new_guest(&mut self) -> PlayerId {
        self.spare_ids.pop_first().unwrap_or_else(|| {
            self.last_id += 1;
            PlayerId(self.last_id)
        })
    }

    fn insert(&mut self, connection: &Arc<Connection>) {
        let player = connection.player();
        self.names.insert(&player);
        self.by_id.insert(player.id, Arc::clone(connection));
    }

    /// False for a connection whose player has connected again since.
    fn is_current(&self, connection: &Arc<Connection>) -> bool {
        self.by_id.get(&connection.id()).is_some_and(|listed| Arc::ptr_eq(listed, connection))
    }

    /// Returns whether it was there.
    fn remove(&mut self, connection: &Arc<Connection>) -> bool {
        if !self.is_current(connection) {
            return false;
        }
        let player = connection.player();
        self.names.remove(&player);
        self.by_id.remove(&player.id);
        true
    }

    /// A guest's names follow them to whoever they become. An account keeps its own.
    fn note_change(&mut self, connection: &Connection, next: &Player) {
        let player = connection.player();
        let has_spoken = connection.state.lock().has_spoken;
        // Everyone begins as `guestN`, so that name is remembered only if they spoke under it.
        if player.name != next.name && (has_spoken || player.name != Name::guest(player.id)) {
            self.recent.note(connection, if player.account { &player } else { next });
        }
    }

    fn counter(&mut self, activity: Activity) -> Option<&mut usize> {
        match activity {
            Activity::Playing(_) | Activity::Waiting(_) => Some(&mut self.playing),
            Activity::Watching(_) => Some(&mut self.watching),
            Activity::Lobby => None,
        }
    }
}

impl Online {
    /// Guests are numbered on from `last_id`.
    pub(crate) fn new(last_id: i64) -> Self {
        Self { state: Mutex::new(State { last_id, ..State::default() }) }
    }

    /// Every connection begins as a new guest.
    pub(crate) fn arrive(&self, address: IpAddr, way_in: WayIn, payer: Payer) -> Arc<Connection> {
        let mut state = self.state.lock();
        let connection = Arc::new(Connection::new(state.new_guest(), address, way_in, payer));
        state.insert(&connection);
        if state.is_stopping {
            connection.inbox.dismiss(Dismissal::Stopping);
        }
        connection
    }

    pub(crate) fn depart(&self, connection: &Arc<Connection>) {
        self.set_activity(connection, Activity::Lobby);
        let mut state = self.state.lock();
        if state.remove(connection) {
            state.recent.note(connection, &connection.player());
        }
    }

    /// For a connection that closed without input. If anyone looked it up by name, a mute or a
    /// block may refer to its number, so the number is not reused.
    pub(crate) fn reuse_number_of(&self, connection: &Connection) {
        let mut state = self.state.lock();
        let id = connection.id();
        if !connection.state.lock().was_named {
            state.recent.forget(id);
            state.spare_ids.insert(id);
        }
    }

    /// Drops what is remembered of someone who has departed.
    pub(super) fn forget(&self, player: PlayerId) {
        self.state.lock().recent.forget(player);
    }

    pub(super) fn new_guest(&self) -> PlayerId {
        self.state.lock().new_guest()
    }

    pub(super) fn is_current(&self, connection: &Arc<Connection>) -> bool {
        self.state.lock().is_current(connection)
    }

    /// The one place where an identity is replaced. Any other connection of the player that this
    /// one becomes is ended.
    ///
    /// `transition` is given the identity as it is now. A caller that has stored a change runs its
    /// transition again here, so that a mute or a new code that came meanwhile is kept.
    pub(super) fn try_change(
        &self,
        connection: &Arc<Connection>,
        transition: impl FnOnce(&Identity) -> Result<Identity, Refusal>,
    ) -> Result<(), Refusal> {
        let mut state = self.state.lock();
        let before = connection.identity();
        let next = transition(&before)?;
        if next.id() == before.id() && next.name() == before.name() {
            *connection.identity.lock() = next;
            return Ok(());
        }
        if !state.remove(connection) && next.id() == before.id() {
            // A newer connection has taken over, and this one is on its way out.
            return Ok(());
        }
        if let Some(older) = state.by_id.get(&next.id()).cloned() {
            state.remove(&older);
            older.inbox.dismiss(Dismissal::Replaced);
        }
        state.note_change(connection, &next.player());
        if next.name() != before.name() {
            connection.state.lock().has_spoken = false;
        }
        *connection.identity.lock() = next;
        state.insert(connection);
        Ok(())
    }

    /// As [`Self::try_change`], for a transition that refuses nothing.
    pub(super) fn change(
        &self,
        connection: &Arc<Connection>,
        transition: impl FnOnce(&Identity) -> Identity,
    ) {
        let _ = self.try_change(connection, |identity| Ok(transition(identity)));
    }

    pub(crate) fn set_activity(&self, connection: &Connection, activity: Activity) {
        let mut state = self.state.lock();
        let before = std::mem::replace(&mut connection.state.lock().activity, activity);
        if let Some(count) = state.counter(before) {
            *count -= 1;
        }
        if let Some(count) = state.counter(activity) {
            *count += 1;
        }
    }

    pub(crate) fn headcount(&self) -> Headcount {
        let state = self.state.lock();
        Headcount { playing: state.playing, watching: state.watching }
    }

    pub(crate) fn get(&self, id: PlayerId) -> Option<Arc<Connection>> {
        self.state.lock().by_id.get(&id).cloned()
    }

    pub(crate) fn find(&self, typed: &str) -> Option<Arc<Connection>> {
        let by_name = || {
            let name = NameSkeleton::of(typed);
            self.state.lock().names.holder(&name)
        };
        let id = Name::guest_number(typed).or_else(by_name)?;
        let state = self.state.lock();
        state.by_id.get(&id).inspect(|found| found.state.lock().was_named = true).cloned()
    }

    pub(crate) fn no_one_called(&self, typed: &str) -> Refusal {
        let near = nearest(typed, self.chosen_names());
        Code::NotFound
            .because(format!("No one here is called {}.", quote(typed)))
            .suggest(near)
            .advise("'who' lists everyone.")
    }

    /// Keeps a name from everyone else while it is being stored. `None` if it is taken, by any
    /// connected player but those `allowed`.
    pub(super) fn reserve(
        &self,
        name: NameSkeleton,
        allowed: &[PlayerId],
    ) -> Option<Reservation<'_>> {
        let is_reserved = self.state.lock().names.reserve(&name, allowed);
        if is_reserved { Some(Reservation(self, name)) } else { None }
    }

    /// Gives `player` as they stand at the moment it is called. Storing another player calls it
    /// inside the write, or a setting that they had just been promised could be lost.
    pub(crate) fn latest(&self, player: &Player) -> impl Fn() -> Player + Send + use<> {
        let connection = self.get(player.id);
        let known = player.clone();
        move || {
            let latest = connection.as_ref().map(|connection| connection.player_as_being_stored());
            latest.filter(|latest| latest.id == known.id).unwrap_or_else(|| known.clone())
        }
    }

    /// Whoever last went by a name that no one here has now.
    pub(super) fn find_by_recent_name(&self, typed: &str) -> Option<Player> {
        let known = self.state.lock().recent.find(typed).cloned()?;
        Some(self.get(known.id).map_or(known, |connection| connection.player()))
    }

    /// Latest first.
    pub(crate) fn earlier_names(&self, player: &Player) -> Vec<Name> {
        let state = self.state.lock();
        state.recent.names_of(player.id).filter(|name| **name != player.name).cloned().collect()
    }

    /// Finds a player who is connected, or who has only just left.
    pub(crate) fn last_seen(&self, player: PlayerId) -> Option<Seen> {
        let state = self.state.lock();
        let here = state.by_id.get(&player).map(|connection| connection.seen());
        here.or_else(|| state.recent.last_seen(player))
    }

    /// Their names go to a host, who may then mute or ban them, so their numbers are not reused.
    pub(crate) fn all_at(&self, address: IpAddr) -> Vec<Arc<Connection>> {
        let state = self.state.lock();
        let found = state.by_id.values().filter(|connection| connection.address == address);
        found.inspect(|found| found.state.lock().was_named = true).cloned().collect()
    }

    /// Looks at every connection, in order of player id. No one arrives or leaves meanwhile.
    pub(crate) fn with_all<T>(
        &self,
        look: impl FnOnce(&BTreeMap<PlayerId, Arc<Connection>>) -> T,
    ) -> T {
        look(&self.state.lock().by_id)
    }

    /// For suggestions. `guestN` names are left out, since all are equally near to a typo.
    pub(crate) fn chosen_names(&self) -> Vec<String> {
        let state = self.state.lock();
        let named = state.names.holders().take(MAX_SUGGESTED).filter_map(|id| state.by_id.get(&id));
        named.map(|connection| connection.name().to_string()).collect()
    }

    /// Ends every connection, and any that arrives later.
    pub(crate) fn stop(&self) {
        let mut state = self.state.lock();
        state.is_stopping = true;
        state.by_id.values().for_each(|connection| connection.inbox.dismiss(Dismissal::Stopping));
    }
}
