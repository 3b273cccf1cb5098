//! A race and its standings.

use std::sync::Arc;

use serde::Serialize;

use super::{Access, Course, GameId, NameOwner};
use crate::player::{Name, PlayerId};
use crate::refusal::Refusal;

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub id: GameId,
    pub course: Arc<Course>,
    pub open: bool,
    pub owner: PlayerId,
    pub owner_name: Name,
    /// The owner runs the race without playing.
    pub refereed: bool,
    pub started: bool,
    /// Every racer is done, or everyone left before the start.
    pub over: bool,
    /// The owner is playing in private, so only those who enter may know of it.
    pub private: bool,
    /// Those who are done, best first, and then the rest in the order they joined.
    pub racers: Vec<Racer>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Racer {
    #[serde(skip)]
    pub id: PlayerId,
    pub player: Name,
    #[serde(rename = "account")]
    pub name_owner: NameOwner,
    /// `None` until this racer is done.
    pub rank: Option<usize>,
    pub outcome: Option<String>,
    pub score: Option<u32>,
    pub game: Option<GameId>,
    /// Only those in the race may know of this racer.
    #[serde(skip)]
    pub private: bool,
}

impl Race {
    pub(crate) const MOST_RACERS: usize = 64;

    pub(crate) fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.id == player)
    }

    pub(crate) fn includes(&self, player: PlayerId) -> bool {
        self.owner == player || self.racer(player).is_some()
    }

    pub(crate) fn check_access(&self, access: &Access) -> Result<(), Refusal> {
        if self.private && !self.includes(access.player) {
            return Err(self.id.not_found());
        }
        self.check_not_blocked(access)
    }

    /// Only the owner's blocks count, so that one pupil cannot shut another out of a class's race.
    pub(crate) fn check_not_blocked(&self, access: &Access) -> Result<(), Refusal> {
        let shut_out = access.blocked_by.contains(&self.owner) && !self.includes(access.player);
        if shut_out { Err(self.id.closed()) } else { Ok(()) }
    }

    /// The race as a watcher sees it, without its private racers.
    pub(crate) fn in_public(&self) -> Self {
        let mut race = self.clone();
        race.racers.retain(|racer| !racer.private);
        race
    }
}

/// What the owner of a new race asks for.
pub(crate) struct Terms {
    pub course: Arc<Course>,
    pub open: bool,
    pub refereed: bool,
}
