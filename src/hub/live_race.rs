//! A race in memory: the latest copy of its standings, and who is following it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Mutex as AsyncMutex;

use crate::model::{Access, Audience, GameRow, Race};
use crate::player::PlayerId;

pub(crate) struct LiveRace {
    /// Held across each change, so that news goes out in the order things happened.
    pub(super) writing: AsyncMutex<()>,
    race: Mutex<Arc<Race>>,
    /// One entry for each `Attendance`.
    present: Mutex<Vec<PlayerId>>,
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
        self.live.race_for(self.player)
    }
}

impl LiveRace {
    pub(super) fn new(race: Race) -> Arc<Self> {
        let race = Mutex::new(Arc::new(race));
        Arc::new(Self { writing: AsyncMutex::default(), race, present: Mutex::default() })
    }

    /// Returns the copy that it replaces.
    pub(super) fn replace(&self, race: &Arc<Race>) -> Arc<Race> {
        std::mem::replace(&mut self.race.lock(), Arc::clone(race))
    }

    pub(super) fn present(&self) -> HashSet<PlayerId> {
        self.present.lock().iter().copied().collect()
    }

    pub(crate) fn race(&self) -> Arc<Race> {
        Arc::clone(&self.race.lock())
    }

    pub(crate) fn race_for(&self, player: PlayerId) -> Arc<Race> {
        let race = self.race();
        if race.includes(player) { race } else { Arc::new(race.in_public()) }
    }

    pub(crate) fn attend(self: &Arc<Self>, player: PlayerId) -> Attendance {
        self.present.lock().push(player);
        Attendance { live: Arc::clone(self), player }
    }

    pub(super) fn is_present(&self, player: PlayerId) -> bool {
        self.present.lock().contains(&player)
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
        let (inside, watchers): (Vec<_>, Vec<_>) =
            self.present().into_iter().partition(|&player| race.includes(player));
        let is_listed = !inside.is_empty() && !race.over && race.check_access(access).is_ok();
        let racers = is_listed.then(|| self.race_for(access.player))?;
        Some(GameRow {
            game: race.id,
            kind: race.course.kind(),
            name: race.course.name.clone(),
            players: racers.racers.iter().map(|racer| racer.player.clone()).collect(),
            watchers: watchers.len(),
            race: true,
            joinable: !race.started && race.racers.len() < Race::MOST_RACERS,
        })
    }
}
