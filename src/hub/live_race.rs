//! A race in memory: the latest copy of its standings, and who is following it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, mpsc};

use super::herald::Herald;
use crate::model::{Access, Audience, GameRow, Race};
use crate::player::PlayerId;
use crate::view::Entry;

/// In one update of an open race. If there are more, its watchers get the latest.
const MOST_MOVES: usize = 64;

pub(crate) struct LiveRace {
    /// Held across each change, so that news goes out in the order things happened.
    pub(super) writing: AsyncMutex<Herald>,
    race: Mutex<Arc<Race>>,
    /// One entry for each `Attendance`.
    present: Mutex<Vec<PlayerId>>,
    unreported: Mutex<Unreported>,
    /// Those of whom the owner has been told.
    latecomers: Mutex<Vec<PlayerId>>,
    /// Wakes the ticker. It carries the race, which so stays loaded until its news is out.
    ticker: mpsc::Sender<Arc<Self>>,
}

/// What racers have done since the last update.
#[derive(Default)]
struct Unreported {
    any: bool,
    /// Kept only in an open race.
    moves: VecDeque<Arc<Entry>>,
}

/// Being at a race, to wait, race, referee or watch. Dropping it leaves.
pub(crate) struct Attendance {
    pub live: Arc<LiveRace>,
    player: PlayerId,
}

impl Drop for Attendance {
    fn drop(&mut self) {
        let mut present = self.live.present.lock();
        if let Some(place) = present.iter().rposition(|&player| player == self.player) {
            present.swap_remove(place);
        }
    }
}

impl Attendance {
    /// The race as this player may see it.
    pub(crate) fn race(&self) -> Arc<Race> {
        self.live.race().seen_by(self.player)
    }
}

impl LiveRace {
    pub(super) fn new(race: Arc<Race>, ticker: mpsc::Sender<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            writing: AsyncMutex::new(Herald::new(&race)),
            race: Mutex::new(race),
            present: Mutex::default(),
            unreported: Mutex::default(),
            latecomers: Mutex::default(),
            ticker,
        })
    }

    pub(crate) fn race(&self) -> Arc<Race> {
        Arc::clone(&self.race.lock())
    }

    pub(super) fn replace(&self, race: Arc<Race>) {
        *self.race.lock() = race;
    }

    /// Asks for an update. If one has been asked for already, that one will do.
    pub(super) fn stir(self: &Arc<Self>) {
        let _ = self.ticker.try_send(Arc::clone(self));
    }

    /// All that a racer's move costs the race, however many follow it.
    pub(crate) fn note_move(self: &Arc<Self>, entry: Arc<Entry>) {
        let is_open = self.race.lock().terms.open;
        let mut unreported = self.unreported.lock();
        unreported.any = true;
        if is_open {
            if unreported.moves.len() == MOST_MOVES {
                unreported.moves.pop_front();
            }
            unreported.moves.push_back(entry);
        }
        drop(unreported);
        self.stir();
    }

    /// Whether anyone has moved since this was last asked.
    pub(super) fn take_has_moved(&self) -> bool {
        std::mem::take(&mut self.unreported.lock().any)
    }

    pub(super) fn take_moves(&self) -> VecDeque<Arc<Entry>> {
        std::mem::take(&mut self.unreported.lock().moves)
    }

    /// Returns whether the owner should be told: only once of each, and of no more than could race.
    pub(super) fn note_latecomer(&self, player: PlayerId) -> bool {
        let mut latecomers = self.latecomers.lock();
        let is_new = latecomers.len() < Race::MOST_RACERS && !latecomers.contains(&player);
        latecomers.extend(is_new.then_some(player));
        is_new
    }

    pub(crate) fn has_come_late(&self, player: PlayerId) -> bool {
        self.latecomers.lock().contains(&player)
    }

    pub(crate) fn attend(self: &Arc<Self>, player: PlayerId) -> Attendance {
        self.present.lock().push(player);
        Attendance { live: Arc::clone(self), player }
    }

    pub(super) fn is_present(&self, player: PlayerId) -> bool {
        self.present.lock().contains(&player)
    }

    /// Those who are here, and its racers and owner wherever they are.
    pub(super) fn everyone(&self) -> HashSet<PlayerId> {
        let race = self.race();
        let mut everyone: HashSet<_> = self.present.lock().iter().copied().collect();
        everyone.extend(race.racers.iter().map(|racer| racer.id).chain([race.owner]));
        everyone
    }

    /// The referee, and racers who are done, count as watchers.
    pub(super) fn audience(&self) -> Audience {
        let race = self.race();
        let is_racing =
            |&&player: &&_| race.racer(player).is_some_and(|racer| racer.rank.is_none());
        let (players, watchers) = self.present.lock().iter().partition(is_racing);
        Audience { players, watchers }
    }

    /// `None` for a race that is over, deserted, or closed to this player.
    pub(super) fn row(&self, access: &Access) -> Option<GameRow> {
        let race = self.race();
        let present: HashSet<_> = self.present.lock().iter().copied().collect();
        let (inside, watchers): (Vec<_>, Vec<_>) =
            present.into_iter().partition(|&player| race.includes(player));
        let is_listed = !inside.is_empty() && !race.is_over() && race.check_access(access).is_ok();
        let seen = is_listed.then(|| race.seen_by(access.player))?;
        Some(GameRow {
            game: race.id,
            kind: race.terms.course.kind(),
            name: race.terms.course.name.clone(),
            players: seen.racers.iter().map(|racer| racer.player.clone()).collect(),
            watchers: watchers.len(),
            race: true,
            joinable: !race.has_started() && race.racers.len() < Race::MOST_RACERS,
        })
    }
}
