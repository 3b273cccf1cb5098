//! A race, and what can be asked of one. A series is one race of several rounds.

use std::sync::Arc;
use std::time::Duration;

use games::{Course, Level, RaceProgress, Seed, Stop};
use protocol::{Refusal, Stage};
use tokio::time::Instant;

use crate::access::Viewer;
use crate::identity::Player;
use crate::ids::{GameId, PlayerId};
use crate::names::{Name, NameOwner};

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
    /// The time limit of each round.
    pub time_limit: Option<Duration>,
    pub rounds: u32,
}

/// How a racer's round ended. Bots and spreadsheets get these words.
#[derive(
    Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Outcome {
    Delivered,
    Fallen,
    Stranded,
    Won,
    Finished,
    Lost,
    Resigned,
    /// No one won at their table.
    Undelivered,
    /// They left most of their orders to the clock, so their party's place is not theirs.
    Idle,
    /// The time limit came, or the owner finished the round.
    OutOfTime,
    Removed,
}

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub id: GameId,
    pub terms: Terms,
    /// The referee, or else one of the racers.
    pub owner: PlayerId,
    pub owner_name: Name,
    pub owner_handle: Name,
    /// The owner is playing in private, so only those who enter may know of it.
    pub private: bool,
    /// How many rounds have begun.
    pub round: u32,
    /// How many rounds' points are in the racers' `banked_points`.
    pub banked_rounds: u32,
    /// No more rounds will begin.
    pub is_cut_short: bool,
    /// The dice of the latest round.
    pub seed: Seed,
    /// How many parties each table of the latest round has, if it has tables.
    pub parties: u32,
    pub stopwatch: Stopwatch,
    /// Those who are done with the latest round, best first, and then the rest as they joined.
    pub racers: Vec<Racer>,
    /// They are out of the race and of its talk. Their results wait here, in case they are admitted.
    pub removed: Vec<Racer>,
    /// They may join, though the race has started or they were removed from it.
    pub admitted: Vec<PlayerId>,
    /// Worked out by [`Race::with_standings`].
    pub stage: Stage,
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
    /// Theirs now, while a result keeps the name that it was played under.
    pub handle: Name,
    /// Only those in the race may know of this racer.
    pub private: bool,
    /// They entered as a program.
    pub is_bot: bool,
    /// There are more rounds, and this racer has not dropped out of them.
    pub goes_on: bool,
    pub banked_points: u32,
    /// In the latest round. Those at one table have the same.
    pub game: Option<GameId>,
    /// `None` until they are done. With no game, they sat the round out, and count as resigned.
    pub outcome: Option<Outcome>,
    /// What they are ranked by, lowest first: the moves or steps of a success or, at a table, their
    /// party's place there. A failure has none.
    pub score: Option<u32>,
    pub progress: RaceProgress,
    pub times: RacerTimes,
    /// From the round's start to this racer's result, once they are done.
    pub time: Option<Duration>,
    /// Their position in the latest round, once they are done. This and the fields below are worked
    /// out by [`Race::with_standings`].
    pub rank: Option<usize>,
    /// The rank as people are shown it. A failure has none, since that would read as a prize.
    pub place: Option<usize>,
    /// The total from the rounds, and the tables, that have ended.
    pub points: u32,
    /// Equal points share one.
    pub rank_by_points: usize,
}

/// When a racer reached their score, ended their game and joined, in microseconds. Ties go by these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RacerTimes {
    pub scored: Option<i64>,
    pub ended: Option<i64>,
    pub joined: i64,
}

impl Terms {
    pub(crate) const MAX_ROUNDS: u32 = 100;
    pub(crate) const MAX_TIME_LIMIT: Duration = Duration::from_secs(4 * 3_600);

    /// Whether its racers meet at tables, and do not each have a game of their own.
    pub(crate) fn has_tables(&self) -> bool {
        !self.course.spec().is_scored()
    }
}

impl Outcome {
    /// Why the race ended this game, if it did.
    pub(super) fn stop(self) -> Option<Stop> {
        match self {
            Self::OutOfTime => Some(Stop::OutOfTime),
            Self::Removed => Some(Stop::Removed),
            _ => None,
        }
    }
}

impl Stopwatch {
    pub(crate) fn now(self) -> Duration {
        self.reading + self.read_at.map(|read_at| read_at.elapsed()).unwrap_or_default()
    }
}

impl Racer {
    pub(super) fn new(player: &Player, is_bot: bool, joined: i64) -> Self {
        Self {
            id: player.id,
            player: player.name.clone(),
            name_owner: player.name_owner(),
            handle: player.handle(),
            private: player.settings.private,
            is_bot,
            goes_on: false,
            banked_points: 0,
            game: None,
            outcome: None,
            score: None,
            progress: RaceProgress::default(),
            times: RacerTimes { joined, ..RacerTimes::default() },
            time: None,
            rank: None,
            place: None,
            points: 0,
            rank_by_points: 1,
        }
    }

    /// Clears their result, for another round. `game` is theirs in it, if they have one.
    pub(super) fn reset(&mut self, game: Option<GameId>) {
        self.game = game;
        self.outcome = None;
        self.score = None;
        self.progress = RaceProgress::default();
        self.times = RacerTimes { joined: self.times.joined, ..RacerTimes::default() };
        self.time = None;
    }

    /// They count as a failure in the latest round without having a game in it.
    pub(super) fn sit_out(&mut self) {
        self.reset(None);
        self.outcome = Some(Outcome::Resigned);
    }

    pub(super) fn has_sat_out(&self) -> bool {
        self.game.is_none() && self.outcome.is_some()
    }

    /// False for someone who is only waiting for their first round.
    pub(super) fn is_in_latest_round(&self) -> bool {
        self.game.is_some() || self.has_sat_out()
    }

    pub(crate) fn unfinished_game(&self) -> Option<GameId> {
        if self.outcome.is_none() { self.game } else { None }
    }

    /// What the latest round has brought, until that is banked.
    pub(super) fn unbanked_points(&self) -> u32 {
        self.points - self.banked_points
    }

    pub(crate) fn place_by_points(&self) -> Option<usize> {
        if self.points > 0 { Some(self.rank_by_points) } else { None }
    }

    pub(crate) fn has_dropped_out(&self) -> bool {
        self.has_sat_out() && !self.goes_on
    }

    pub(crate) fn is_called(&self, typed: &str) -> bool {
        Name::guest_number(typed) == Some(self.id) || self.player.answers_to(typed)
    }
}

impl Race {
    pub(crate) const MAX_RACERS: usize = 64;

    pub(crate) fn has_started(&self) -> bool {
        self.round > 0
    }

    pub(crate) fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    pub(crate) fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    /// Whether a round has begun or ended since `earlier`, or the race itself has ended.
    pub(super) fn has_moved_on_from(&self, earlier: &Self) -> bool {
        self.stage != earlier.stage || self.round != earlier.round
    }

    /// Whether it goes by points. Several tables have no one order, even after a single round.
    pub(crate) fn is_series(&self) -> bool {
        self.terms.rounds > 1 || self.terms.has_tables()
    }

    /// `None` unless a round with a time limit is running.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        if !self.is_running() {
            return None;
        }
        Some(self.terms.time_limit?.saturating_sub(self.stopwatch.now()))
    }

    pub(crate) fn racer(&self, player: PlayerId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.id == player)
    }

    pub(crate) fn includes(&self, player: PlayerId) -> bool {
        self.owner == player || self.racer(player).is_some()
    }

    /// The owner of a refereed race, who is never one of its racers.
    pub(crate) fn referee(&self) -> Option<PlayerId> {
        if self.terms.refereed { Some(self.owner) } else { None }
    }

    pub(crate) fn is_refereed_by(&self, player: PlayerId) -> bool {
        self.referee() == Some(player)
    }

    pub(crate) fn has_removed(&self, player: PlayerId) -> bool {
        self.removed.iter().any(|racer| racer.id == player)
    }

    pub(super) fn includes_or_has_removed(&self, player: PlayerId) -> bool {
        self.includes(player) || self.has_removed(player)
    }

    pub(super) fn has_more_rounds(&self) -> bool {
        self.round < self.terms.rounds && !self.is_cut_short
    }

    /// Those who would play if the next round began now.
    pub(crate) fn next_field(&self) -> Vec<PlayerId> {
        let playing = self.racers.iter().filter(|racer| racer.goes_on || !self.has_started());
        playing.map(|racer| racer.id).collect()
    }

    /// The first round whose moves only the referee may see now, if any.
    pub(super) fn first_secret_round(&self) -> Option<u32> {
        if self.terms.open || self.is_over() || !self.has_started() {
            None
        } else if self.terms.level.is_none() {
            // Such a series keeps its course, so each round would give the later ones away.
            Some(1)
        } else if self.is_running() {
            Some(self.round)
        } else {
            None
        }
    }

    pub(crate) fn unfinished_game_of(&self, player: PlayerId) -> Option<GameId> {
        self.racer(player)?.unfinished_game()
    }

    /// Whether all that `player` has to do here is to wait for a start, or to give it.
    pub(crate) fn is_waiting_for_start(&self, player: PlayerId) -> bool {
        match (self.stage, self.racer(player)) {
            (Stage::Over, _) => false,
            (Stage::Gathering, Some(_)) => true,
            (_, Some(racer)) => racer.goes_on && racer.unfinished_game().is_none(),
            (stage, None) => self.owner == player && stage != Stage::Running,
        }
    }

    /// Those with any success, best first, each with their place: by points in a series.
    pub(crate) fn placed(&self) -> Vec<(usize, &Racer)> {
        let place =
            |racer: &Racer| if self.is_series() { racer.place_by_points() } else { racer.place };
        let mut placed: Vec<_> =
            self.racers.iter().filter_map(|racer| Some((place(racer)?, racer))).collect();
        placed.sort_by_key(|(place, _)| *place);
        placed
    }

    /// Several can share a series.
    pub(crate) fn winners(&self) -> Vec<&Racer> {
        if !self.is_over() {
            return Vec::new();
        }
        let first = self.placed().into_iter().filter(|&(place, _)| place == 1);
        first.map(|(_, racer)| racer).collect()
    }

    /// Whether `viewer` may know of this race, and follow it.
    pub(crate) fn check_access(&self, viewer: &Viewer) -> Result<(), Refusal> {
        if self.includes(viewer.player) {
            Ok(())
        } else if self.private {
            Err(self.id.not_found())
        } else if viewer.is_blocked_by(self.owner) {
            // Only the owner's blocks count, so one pupil cannot shut another out of a class's race.
            Err(self.id.closed())
        } else {
            Ok(())
        }
    }

    /// The race as `player` may see it: only those in it know of its private racers.
    pub(crate) fn seen_by(self: &Arc<Self>, player: PlayerId) -> Arc<Self> {
        if self.includes(player) { Arc::clone(self) } else { self.in_public() }
    }

    pub(crate) fn in_public(self: &Arc<Self>) -> Arc<Self> {
        let mut race = Arc::clone(self);
        if self.racers.iter().chain(&self.removed).any(|racer| racer.private) {
            let public = Arc::make_mut(&mut race);
            public.racers.retain(|racer| !racer.private);
            public.removed.retain(|racer| !racer.private);
        }
        race
    }
}
