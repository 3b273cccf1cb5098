//! Which results count, and in what order.

use jiff::civil::Date;

use super::{Header, Mode, Racer, Seat};
use crate::games::Progress;
use crate::player::Player;

/// How a game stands after a move, as the scores see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// The outcome's word, once the game is over.
    pub outcome: Option<&'static str>,
    pub score: Option<u32>,
    pub ranked: bool,
    /// What goes in the scores, once a ranked game is over.
    pub counted: Option<u32>,
}

impl Verdict {
    pub(crate) fn new(header: &Header, progress: Progress, today: Date) -> Self {
        let Progress { ending, score, first_try, helped } = progress;
        let (is_fair, counted) = match header.mode {
            // Only the first try counts, and only on its day: after that, anyone can copy the best.
            Mode::Daily(day) => (day == today && score.is_some() == first_try.is_some(), first_try),
            _ => (true, score),
        };
        let ranked = header.ranked && !helped && is_fair;
        let counted = counted.filter(|_| ranked && ending.is_some());
        Self { outcome: ending, score, ranked, counted }
    }
}

/// The players who get a ranked game's score. One private seat keeps it out of the scores.
pub(crate) fn scorers(seats: &[Seat]) -> impl Iterator<Item = &Seat> {
    let is_public = seats.iter().all(|seat| !seat.private);
    seats.iter().filter(move |seat| is_public && !seat.resigned)
}

/// When a racer joined, reached their score, and ended their game, in microseconds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RaceTimes {
    pub scored: Option<i64>,
    pub ended: Option<i64>,
    pub joined: i64,
}

/// Ranks those who are done: lowest score first, ties to whoever got there first, failures last.
pub(crate) fn rank_racers(mut racers: Vec<(Racer, RaceTimes)>) -> Vec<Racer> {
    racers.sort_by_key(|(racer, times)| {
        (racer.outcome.is_none(), racer.score.is_none(), racer.score, *times)
    });
    let with_rank = |((racer, _), rank): ((Racer, _), usize)| Racer {
        rank: racer.outcome.is_some().then_some(rank),
        ..racer
    };
    racers.into_iter().zip(1..).map(with_rank).collect()
}

/// A guest could try again under a new name, so only an account's first attempt counts.
pub(crate) fn is_daily_ranked(player: &Player, earlier_attempts: usize) -> bool {
    player.account && earlier_attempts == 0
}
