//! A race in memory: the latest copy of its standings, and who is following it.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Mutex as Serial;

use crate::model::{Access, Audience, GameRow, Race};
use crate::player::PlayerId;

pub(crate) struct Room {
    /// Held across each change, so that news goes out in the order things happened.
    pub(super) turn: Serial<()>,
    pub(super) race: Mutex<Arc<Race>>,
    /// One entry for each pass.
    pub(super) present: Mutex<Vec<PlayerId>>,
}

/// Being at a race, to wait, race, referee or watch. Dropping it leaves.
pub(crate) struct Pass {
    pub room: Arc<Room>,
    player: PlayerId,
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut present = self.room.present.lock();
        if let Some(place) = present.iter().rposition(|&player| player == self.player) {
            present.swap_remove(place);
        }
    }
}

impl Pass {
    /// The race as this person may see it.
    pub(crate) fn race(&self) -> Arc<Race> {
        self.room.race_for(self.player)
    }
}

impl Room {
    pub(crate) fn race(&self) -> Arc<Race> {
        Arc::clone(&self.race.lock())
    }

    pub(crate) fn race_for(&self, viewer: PlayerId) -> Arc<Race> {
        let race = self.race();
        if race.includes(viewer) { race } else { Arc::new(race.in_public()) }
    }

    pub(crate) fn admit(self: &Arc<Self>, player: PlayerId) -> Pass {
        self.present.lock().push(player);
        Pass { room: Arc::clone(self), player }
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

    pub(super) fn listing(&self, access: &Access) -> Option<GameRow> {
        let race = self.race();
        let present = self.present.lock();
        let watchers = present.iter().filter(|&&player| !race.includes(player)).count();
        (present.len() > watchers && !race.over && race.check_access(access).is_ok()).then(|| {
            GameRow {
                game: race.id,
                kind: race.course.kind(),
                name: race.course.name.clone(),
                players: self
                    .race_for(access.player)
                    .racers
                    .iter()
                    .map(|racer| racer.player.clone())
                    .collect(),
                watchers,
                race: true,
                joinable: !race.started && race.racers.len() < Race::MOST_RACERS,
            }
        })
    }
}
