//! Who is here, under which names.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Person, Spot};
use crate::player::{Likeness, Name, Player, PlayerId};
use crate::util::clock::Clock;

/// A host can still ban the address of this many who have just left.
const DEPARTURES_KEPT: usize = 256;

/// "Did you mean" looks at this many names, so that a typo costs the same in any crowd.
const MOST_SUGGESTED: usize = 256;

pub(crate) struct People(Mutex<Roll>, Clock);

#[derive(Default)]
struct Roll {
    by_id: BTreeMap<PlayerId, Arc<Person>>,
    by_small: HashMap<String, PlayerId>,
    by_capital: HashMap<String, PlayerId>,
    departed: VecDeque<(Player, IpAddr)>,
    last_id: i64,
    playing: usize,
    watching: usize,
    /// Set once the server is stopping, for anyone who arrives even then.
    closed: Option<Arc<str>>,
}

impl Roll {
    fn new_guest(&mut self) -> Player {
        self.last_id += 1;
        Player::guest(PlayerId(self.last_id))
    }

    fn enter(&mut self, person: &Arc<Person>) {
        let Player { id, name, .. } = person.player();
        if let Some(Likeness { small, capital }) = name.likeness() {
            self.by_small.insert(small, id);
            self.by_capital.insert(capital, id);
        }
        self.by_id.insert(id, Arc::clone(person));
    }

    /// Returns false for a connection that a newer one has already replaced.
    fn strike(&mut self, person: &Arc<Person>) -> bool {
        let Player { id, name, .. } = person.player();
        if !self.by_id.get(&id).is_some_and(|listed| Arc::ptr_eq(listed, person)) {
            return false;
        }
        if let Some(Likeness { small, capital }) = name.likeness() {
            self.by_small.remove(&small);
            self.by_capital.remove(&capital);
        }
        self.by_id.remove(&id);
        true
    }

    fn counter(&mut self, spot: Spot) -> Option<&mut usize> {
        match spot {
            Spot::Playing(_) | Spot::Waiting(_) => Some(&mut self.playing),
            Spot::Watching(_) => Some(&mut self.watching),
            Spot::Lobby => None,
        }
    }
}

impl People {
    /// Guests are numbered on from `last_id`.
    pub(super) fn new(last_id: i64, clock: Clock) -> Self {
        Self(Mutex::new(Roll { last_id, ..Roll::default() }), clock)
    }

    pub(crate) fn arrive(&self, address: IpAddr) -> Arc<Person> {
        let mut roll = self.0.lock();
        let person = Arc::new(Person::new(roll.new_guest(), address, self.1));
        roll.enter(&person);
        if let Some(why) = roll.closed.clone() {
            person.dismiss(why);
        }
        person
    }

    pub(crate) fn depart(&self, person: &Arc<Person>) {
        self.move_to(person, Spot::Lobby);
        let mut roll = self.0.lock();
        if roll.strike(person) {
            roll.departed.truncate(DEPARTURES_KEPT - 1);
            roll.departed.push_front((person.player(), person.address));
        }
    }

    pub(super) fn new_guest(&self) -> Player {
        self.0.lock().new_guest()
    }

    /// Makes this connection `player`, and ends any other that was.
    pub(super) fn recast(&self, person: &Arc<Person>, player: Player) {
        let mut roll = self.0.lock();
        let was_listed = roll.strike(person);
        let is_same_player = person.id() == player.id;
        if is_same_player && !was_listed {
            // A newer connection has taken over, and this one is on its way out.
            return;
        }
        if let Some(older) = roll.by_id.get(&player.id).cloned() {
            roll.strike(&older);
            older.dismiss("You have connected from somewhere else, so this connection ends.");
        }
        let mut state = person.state.lock();
        state.access.player = player.id;
        state.player = player;
        drop(state);
        roll.enter(person);
    }

    pub(crate) fn move_to(&self, person: &Person, spot: Spot) {
        let mut roll = self.0.lock();
        let before = std::mem::replace(&mut person.state.lock().spot, spot);
        roll.counter(before).into_iter().for_each(|count| *count -= 1);
        roll.counter(spot).into_iter().for_each(|count| *count += 1);
    }

    /// How many are playing, and how many watching.
    pub(crate) fn busy(&self) -> [usize; 2] {
        let roll = self.0.lock();
        [roll.playing, roll.watching]
    }

    pub(crate) fn get(&self, id: PlayerId) -> Option<Arc<Person>> {
        self.0.lock().by_id.get(&id).cloned()
    }

    pub(crate) fn find(&self, typed: &str) -> Option<Arc<Person>> {
        let id = Name::guest_number(typed);
        let id = id.or_else(|| self.0.lock().by_small.get(&Likeness::of(typed).small).copied())?;
        self.get(id)
    }

    /// Whether anyone here but `me` has a name that looks like this one.
    pub(super) fn is_taken(&self, name: &Likeness, me: PlayerId) -> bool {
        let roll = self.0.lock();
        let holders = [roll.by_small.get(&name.small), roll.by_capital.get(&name.capital)];
        holders.into_iter().flatten().any(|&holder| holder != me)
    }

    /// Someone here or just gone, and the address they came from.
    pub(crate) fn last_seen(&self, typed: &str) -> Option<(Player, IpAddr)> {
        let here = self.find(typed).map(|person| (person.player(), person.address));
        let wanted = Likeness::of(typed);
        let is_wanted =
            |(player, _): &&(Player, _)| Likeness::of(player.name.as_str()).small == wanted.small;
        here.or_else(|| self.0.lock().departed.iter().find(is_wanted).cloned())
    }

    /// Looks at everyone, in order of id. No one arrives or leaves meanwhile.
    pub(crate) fn with_all<T>(
        &self,
        look: impl FnOnce(&BTreeMap<PlayerId, Arc<Person>>) -> T,
    ) -> T {
        look(&self.0.lock().by_id)
    }

    /// Chosen names only: one guest's number is no better a guess than another's.
    pub(crate) fn chosen_names(&self) -> Vec<String> {
        let roll = self.0.lock();
        let named = roll.by_small.values().take(MOST_SUGGESTED).filter_map(|id| roll.by_id.get(id));
        named.map(|person| person.name().to_string()).collect()
    }

    pub(crate) fn dismiss_all(&self, why: &str) {
        let (mut roll, why) = (self.0.lock(), Arc::<str>::from(why));
        roll.by_id.values().for_each(|person| person.dismiss(Arc::clone(&why)));
        roll.closed = Some(why);
    }
}
