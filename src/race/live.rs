//! A race in memory: the latest copy of its standings, and who is following it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use protocol::GameRow;
use tokio::sync::{Mutex as AsyncMutex, mpsc};

use super::Race;
use super::broadcast::Broadcaster;
use crate::access::Viewer;
use crate::identity::{Online, Player};
use crate::ids::PlayerId;
use crate::screens::Entry;
use crate::table::Audience;

/// The most moves in one update of an open race. If there are more, its watchers get the latest.
const MAX_MOVES: usize = 64;

pub(crate) struct LiveRace {
    /// Held across each change, so that news goes out in the order things happened.
    pub(super) writing: AsyncMutex<Broadcaster>,
    race: Mutex<Arc<Race>>,
    /// One entry for each `Attendance`.
    present: Mutex<Vec<PlayerId>>,
    unreported: Mutex<Unreported>,
    /// Those who have asked to join since the start.
    latecomers: Mutex<Vec<PlayerId>>,
    /// Wakes the ticker. The message holds the race, which keeps it loaded until its news is sent.
    ticker: mpsc::Sender<Arc<Self>>,
}

/// What racers have done since the last update.
#[derive(Default)]
struct Unreported {
    /// The store has a later state of the race.
    is_outdated: bool,
    /// Kept only in an open race.
    moves: VecDeque<Arc<Entry>>,
}

/// An RAII guard for being at a race, to wait, race, referee or watch.
pub(crate) struct Attendance {
    pub live: Arc<LiveRace>,
    pub player: PlayerId,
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
            writing: AsyncMutex::new(Broadcaster::new(&race)),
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
    pub(super) fn request_update(self: &Arc<Self>) {
        let _ = self.ticker.try_send(Arc::clone(self));
    }

    /// Only marks the race for its next update, so a move costs the same however many follow it.
    pub(super) fn note_move(self: &Arc<Self>, entry: Arc<Entry>) {
        // A table's rounds are too much to pass on, and anyone can watch the table itself.
        let is_passed_on = self.race.lock().terms.open && !entry.scene.shared;
        let mut unreported = self.unreported.lock();
        unreported.is_outdated = true;
        if is_passed_on {
            if unreported.moves.len() == MAX_MOVES {
                unreported.moves.pop_front();
            }
            unreported.moves.push_back(entry);
        }
        drop(unreported);
        self.request_update();
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.unreported.lock().is_outdated
    }

    /// Has the next tick read the race again.
    pub(super) fn mark_outdated(self: &Arc<Self>) {
        self.unreported.lock().is_outdated = true;
        self.request_update();
    }

    /// Just before the race is read again.
    pub(super) fn mark_current(&self) {
        self.unreported.lock().is_outdated = false;
    }

    pub(super) fn take_moves(&self) -> VecDeque<Arc<Entry>> {
        std::mem::take(&mut self.unreported.lock().moves)
    }

    /// Returns whether the owner should be told: only once of each, and of no more than could race.
    pub(super) fn note_latecomer(&self, player: PlayerId) -> bool {
        let mut latecomers = self.latecomers.lock();
        let is_news = !latecomers.contains(&player) && latecomers.len() < Race::MAX_RACERS;
        if is_news {
            latecomers.push(player);
        }
        is_news
    }

    pub(super) fn has_come_late(&self, player: PlayerId) -> bool {
        self.latecomers.lock().contains(&player)
    }

    /// The latecomers who still wait for `player` to admit them. Only the owner has any.
    /// One who has left the server is forgotten, so that it is news if they ask again.
    pub(crate) fn latecomers_for(&self, player: PlayerId, online: &Online) -> Vec<Player> {
        let race = self.race();
        if race.owner != player || race.is_over() {
            return Vec::new();
        }
        let waits = |id| !race.includes_or_has_removed(id) && !race.admitted.contains(&id);
        let asked = self.latecomers.lock().clone();
        let mut waiting = Vec::new();
        for id in asked.into_iter().filter(|&id| waits(id)) {
            match online.get(id) {
                Some(connection) => waiting.push(connection.player()),
                None => self.latecomers.lock().retain(|&latecomer| latecomer != id),
            }
        }
        waiting
    }

    pub(crate) fn attend(self: &Arc<Self>, player: PlayerId) -> Attendance {
        self.present.lock().push(player);
        Attendance { live: Arc::clone(self), player }
    }

    pub(super) fn present(&self) -> HashSet<PlayerId> {
        self.present.lock().iter().copied().collect()
    }

    /// Those who are here, and its racers and owner wherever they are.
    pub(crate) fn everyone(&self) -> HashSet<PlayerId> {
        let race = self.race();
        let mut everyone = self.present();
        everyone.extend(race.racers.iter().map(|racer| racer.id).chain([race.owner]));
        everyone
    }

    /// The referee, and racers who are done, count as watchers.
    pub(crate) fn audience(&self) -> Audience {
        let race = self.race();
        let is_racing =
            |player: &PlayerId| race.racer(*player).is_some_and(|racer| racer.rank.is_none());
        let (players, watchers) = self.present.lock().iter().copied().partition(is_racing);
        Audience { players, watchers }
    }

    /// `None` for a race that is over, deserted, or closed to this player.
    pub(crate) fn row(&self, viewer: &Viewer) -> Option<GameRow> {
        let race = self.race();
        let (inside, watchers): (Vec<_>, Vec<_>) =
            self.present().into_iter().partition(|&player| race.includes(player));
        if inside.is_empty() || race.is_over() || race.check_access(viewer).is_err() {
            return None;
        }
        let seen = race.seen_by(viewer.player);
        Some(GameRow {
            game: race.id.0,
            kind: race.terms.course.kind(),
            name: race.terms.course.name.clone(),
            players: seen.racers.iter().map(|racer| racer.player.to_string()).collect(),
            watchers: watchers.len(),
            race: true,
            joinable: !race.has_started() && race.racers.len() < Race::MAX_RACERS,
            crowd: false,
            house: false,
        })
    }
}
