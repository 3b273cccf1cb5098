//! Who may see which game.
//!
//! [`Viewer::check_game`] is the one rule, and it is asked each time that a game is shown: in a list,
//! live, in a replay or in a review. No answer is kept. The facts that it needs are kept here, where
//! the races, the dailies and the classes put them as they change, so that asking never waits for the store.

mod viewer;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use parking_lot::RwLock;
use protocol::Kind;

use crate::identity::Connection;
use crate::ids::{GameId, PlayerId};
use crate::util::clock::Clock;

pub(crate) use viewer::Viewer;

pub(crate) struct Access {
    races: RwLock<RaceIndex>,
    /// Who has finished an attempt at a daily. Only today's matter.
    dailies_done: RwLock<HashMap<(Date, Kind), HashSet<PlayerId>>>,
    /// The races that count as an assignment.
    assigned_races: RwLock<HashSet<GameId>>,
    clock: Clock,
}

/// What one race hides, and from whom.
pub(crate) struct RaceFacts {
    /// The digest of its latest round's course, if another game on that would give it away.
    pub course: Option<[u8; 32]>,
    /// The racers who are not done with that round, and their games.
    pub playing: Vec<(PlayerId, GameId)>,
    pub secrecy: Option<Secrecy>,
}

impl RaceFacts {
    /// The safe answer for a race that cannot be read.
    pub(crate) const ALL_SECRET: Self = Self {
        course: None,
        playing: Vec::new(),
        secrecy: Some(Secrecy { from_round: 1, referee: None }),
    };
}

/// The games of this round and later ones are for the referee alone to see.
#[derive(Clone, Copy)]
pub(crate) struct Secrecy {
    pub from_round: u32,
    pub referee: Option<PlayerId>,
}

/// It has only the races that hide something.
#[derive(Default)]
struct RaceIndex {
    by_id: HashMap<GameId, RaceFacts>,
    by_racer: HashMap<PlayerId, Vec<RacerGame>>,
}

/// A racer's unfinished game.
#[derive(Clone, Copy)]
struct RacerGame {
    race: GameId,
    game: GameId,
    course: Option<[u8; 32]>,
}

impl Access {
    pub(crate) fn new(clock: Clock) -> Self {
        Self {
            races: RwLock::default(),
            dailies_done: RwLock::default(),
            assigned_races: RwLock::default(),
            clock,
        }
    }

    pub(crate) fn viewer(self: &Arc<Self>, connection: &Arc<Connection>) -> Viewer {
        Viewer::new(self, connection)
    }

    pub(crate) fn set_race(&self, race: GameId, facts: RaceFacts) {
        let RaceIndex { by_id, by_racer } = &mut *self.races.write();
        for (racer, _) in by_id.remove(&race).into_iter().flat_map(|earlier| earlier.playing) {
            let games = by_racer.entry(racer).or_default();
            games.retain(|it| it.race != race);
            if games.is_empty() {
                by_racer.remove(&racer);
            }
        }
        for &(racer, game) in &facts.playing {
            by_racer.entry(racer).or_default().push(RacerGame { race, game, course: facts.course });
        }
        if facts.secrecy.is_some() || !facts.playing.is_empty() {
            by_id.insert(race, facts);
        }
    }

    pub(crate) fn set_assigned_races(&self, races: impl IntoIterator<Item = GameId>) {
        *self.assigned_races.write() = races.into_iter().collect();
    }

    pub(crate) fn note_daily_done(&self, player: PlayerId, day: Date, kind: Kind) {
        let today = self.clock.today();
        let mut done = self.dailies_done.write();
        done.entry((day, kind)).or_default().insert(player);
        done.retain(|&(day, _), _| day >= today);
    }

    fn has_done_daily(&self, player: PlayerId, day: Date, kind: Kind) -> bool {
        self.dailies_done.read().get(&(day, kind)).is_some_and(|done| done.contains(&player))
    }

    /// Whatever dailies `guest` has done, `account` has done too.
    pub(crate) fn share_dailies_done(&self, guest: PlayerId, account: PlayerId) {
        for players in self.dailies_done.write().values_mut() {
            if players.contains(&guest) {
                players.insert(account);
            }
        }
    }
}
