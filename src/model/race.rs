//! A race and its standings. A series is one race of several rounds.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tokio::time::Instant;

use super::{Access, Course, GameId, NameOwner};
use crate::games::{Headway, Kind, Level};
use crate::player::{Name, PlayerId};
use crate::refusal::{Code, Refusal};

/// What the owner of a race has asked for.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// That of the latest round.
    pub course: Arc<Course>,
    /// With a level, each later round and each rematch is on a new course.
    pub level: Option<Level>,
    pub open: bool,
    /// The owner runs the race without playing.
    pub refereed: bool,
    /// For each round.
    pub time_limit: Option<Duration>,
    pub rounds: u32,
}

/// Bots are sent these words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Gathering,
    Running,
    /// A round of a series has ended, and the next has not begun.
    Between,
    /// Every racer is done with the last round, or everyone left before the start.
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub id: GameId,
    pub terms: Terms,
    pub owner: PlayerId,
    pub owner_name: Name,
    pub stage: Stage,
    /// How many rounds have begun.
    pub round: u32,
    pub stopwatch: Stopwatch,
    /// The owner is playing in private, so only those who enter may know of it.
    pub private: bool,
    /// Those who are done with the latest round, best first, and then the rest as they joined.
    pub racers: Vec<Racer>,
}

/// How long the latest round has lasted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    pub reading: Duration,
    /// When that was read, if it is still running.
    pub read_at: Option<Instant>,
}

#[derive(Clone, Debug)]
pub(crate) struct Racer {
    pub id: PlayerId,
    pub player: Name,
    pub name_owner: NameOwner,
    /// `None` until this racer is done.
    pub rank: Option<usize>,
    pub outcome: Option<String>,
    pub score: Option<u32>,
    /// `None` until a round has begun with this racer in it.
    pub game: Option<GameId>,
    pub headway: Headway,
    /// From the round's start to this racer's result, once they are done.
    pub time: Option<Duration>,
    /// From every round that has ended, and the rank that they give.
    pub points: u32,
    pub overall: usize,
    /// There are more rounds, and this racer has not dropped out of them.
    pub goes_on: bool,
    /// Only those in the race may know of this racer.
    pub private: bool,
}

/// What a race's owner has said of one player.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ruling {
    Admitted,
    Removed,
}

/// A race in a player's list of them. Its fields are sent to bots as they are.
#[derive(Serialize)]
pub(crate) struct RaceRow {
    pub race: GameId,
    pub kind: Kind,
    pub name: String,
    pub date: String,
    pub owner: Name,
    pub stage: Stage,
    pub rounds: u32,
    pub racers: usize,
    pub winners: Vec<Name>,
    /// This player's, if the race is over and they had any success in it.
    pub rank: Option<usize>,
}

impl Terms {
    pub(crate) const MOST_ROUNDS: u32 = 100;
    pub(crate) const LONGEST: Duration = Duration::from_secs(4 * 3_600);
}

impl Stopwatch {
    pub(crate) fn now(self) -> Duration {
        self.reading + self.read_at.map(|read_at| read_at.elapsed()).unwrap_or_default()
    }
}

impl Racer {
    pub(crate) fn unfinished_game(&self) -> Option<GameId> {
        self.game.filter(|_| self.rank.is_none())
    }

    /// In the latest round. A failure has a rank for bots, but no place, which would read as a prize.
    pub(crate) fn place(&self) -> Option<usize> {
        self.rank.filter(|_| self.score.is_some())
    }

    pub(crate) fn place_by_points(&self) -> Option<usize> {
        (self.points > 0).then_some(self.overall)
    }

    /// Whether they count as a failure in the latest round without having had a game in it.
    pub(crate) fn has_dropped_out(&self) -> bool {
        self.game.is_none() && self.rank.is_some() && !self.goes_on
    }

    pub(crate) fn is_called(&self, typed: &str) -> bool {
        Name::guest_number(typed) == Some(self.id) || self.player.answers_to(typed)
    }
}

impl Race {
    pub(crate) const MOST_RACERS: usize = 64;

    pub(crate) fn has_started(&self) -> bool {
        self.round > 0
    }

    pub(crate) fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    pub(crate) fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub(crate) fn is_series(&self) -> bool {
        self.terms.rounds > 1
    }

    /// While a round with a limit runs.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let limit = self.terms.time_limit.filter(|_| self.is_running())?;
        Some(limit.saturating_sub(self.stopwatch.now()))
    }

    pub(crate) fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.id == player)
    }

    pub(crate) fn includes(&self, player: PlayerId) -> bool {
        self.owner == player || self.racer(player).is_some()
    }

    pub(crate) fn is_refereed_by(&self, player: PlayerId) -> bool {
        self.owner == player && self.racer(player).is_none()
    }

    pub(crate) fn unfinished_game_of(&self, player: PlayerId) -> Option<GameId> {
        self.racer(player)?.unfinished_game()
    }

    /// Whether all that `player` has to do here is to wait for a start, or to give it.
    pub(crate) fn keeps_waiting(&self, player: PlayerId) -> bool {
        match (self.stage, self.racer(player)) {
            (Stage::Over, _) => false,
            (Stage::Gathering, Some(_)) => true,
            (_, Some(racer)) => racer.goes_on && racer.unfinished_game().is_none(),
            (stage, None) => self.owner == player && stage != Stage::Running,
        }
    }

    /// Those with any success, best first, each with their place: by points in a series.
    pub(crate) fn placed(&self) -> Vec<(usize, &Racer)> {
        let place = if self.is_series() { Racer::place_by_points } else { Racer::place };
        let mut placed: Vec<_> =
            self.racers.iter().filter_map(|racer| Some((place(racer)?, racer))).collect();
        placed.sort_by_key(|(place, _)| *place);
        placed
    }

    /// Several can share a series.
    pub(crate) fn winners(&self) -> Vec<&Racer> {
        let first = self.placed().into_iter().filter(|&(place, _)| place == 1 && self.is_over());
        first.map(|(_, racer)| racer).collect()
    }

    pub(crate) fn check_access(&self, access: &Access) -> Result<(), Refusal> {
        if self.private && !self.includes(access.player) {
            return Err(self.id.not_found());
        }
        self.check_not_blocked(access)
    }

    /// Only the owner's blocks count, so that one pupil cannot shut another out of a class's race.
    fn check_not_blocked(&self, access: &Access) -> Result<(), Refusal> {
        let shut_out = access.blocked_by.contains(&self.owner) && !self.includes(access.player);
        if shut_out { Err(self.id.closed()) } else { Ok(()) }
    }

    /// Whether a player may enter. A private race can be entered by its id until it starts.
    pub(crate) fn check_entry(
        &self,
        name: &Name,
        access: &Access,
        ruling: Option<Ruling>,
    ) -> Result<(), Refusal> {
        let (id, owner) = (self.id, &self.owner_name);
        let is_admitted = ruling == Some(Ruling::Admitted);
        match self.stage {
            _ if is_admitted => {}
            Stage::Gathering => self.check_not_blocked(access)?,
            _ => self.check_access(access)?,
        }
        let (code, why) = if self.is_over() {
            (Code::NotOpen, format!("Race {id} is over. 'games' lists others."))
        } else if self.includes(access.player) {
            (Code::NotOpen, format!("You are done with race {id}. 'watch {id}' follows it."))
        } else if ruling == Some(Ruling::Removed) {
            (
                Code::NotOpen,
                format!("{owner} has removed you from race {id}. 'watch {id}' looks on."),
            )
        } else if self.has_started() && !is_admitted {
            (
                Code::NotOpen,
                format!(
                    "Race {id} has started. {owner} can let you in with 'admit {name}', and 'watch {id}' shows the standings."
                ),
            )
        } else if self.racers.len() >= Self::MOST_RACERS {
            let most = Self::MOST_RACERS;
            (Code::Full, format!("Race {id} has its {most} racers. 'watch {id}' looks on."))
        } else {
            return Ok(());
        };
        Err(code.because(why))
    }

    /// `act` completes "Only the owner can".
    pub(crate) fn check_owner(&self, player: PlayerId, act: &str) -> Result<(), Refusal> {
        if self.owner != player {
            return Err(Code::NotOwner.because(format!("Only {} can {act}.", self.owner_name)));
        }
        Ok(())
    }

    /// The race as `player` may see it: only those in it know of its private racers.
    pub(crate) fn seen_by(self: &Arc<Self>, player: PlayerId) -> Arc<Self> {
        if self.includes(player) { Arc::clone(self) } else { self.in_public() }
    }

    pub(crate) fn in_public(self: &Arc<Self>) -> Arc<Self> {
        let mut race = Arc::clone(self);
        if self.racers.iter().any(|racer| racer.private) {
            Arc::make_mut(&mut race).racers.retain(|racer| !racer.private);
        }
        race
    }
}
