//! Which results count, and in what order.

use jiff::civil::Date;

use super::{Header, Mode, Racer, Seat};
use crate::games::{Places, Progress};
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
    pub places: Places,
}

impl Verdict {
    pub(crate) fn new(header: &Header, progress: Progress, today: Date) -> Self {
        let Progress { ending, score, first_try, helped, places } = progress;
        let (is_fair, counted) = match header.mode {
            // Only the first try counts, and only on its day: after that, anyone can copy the best.
            Mode::Daily(day) => (day == today && score.is_some() == first_try.is_some(), first_try),
            _ => (true, score),
        };
        let ranked = header.ranked && !helped && is_fair;
        let counted = counted.filter(|_| ranked && ending.is_some());
        Self { outcome: ending, score, ranked, counted, places }
    }
}

/// The players who get a ranked game's score. One private seat keeps it out of the scores.
pub(crate) fn scorers(seats: &[Seat]) -> impl Iterator<Item = &Seat> {
    let is_public = seats.iter().all(|seat| !seat.private);
    seats.iter().filter(move |seat| is_public && !seat.resigned)
}

/// Who gets a win in the scores of Rivals. Beating computers alone is not enough.
pub(crate) fn rivals_winner(seats: &[Seat], verdict: Verdict) -> Option<&Seat> {
    let (winner, _) = seats.iter().zip(verdict.places).find(|&(_, place)| place == Some(1))?;
    scorers(seats).find(|seat| seat.player == winner.player && verdict.ranked && seats.len() > 1)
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

/// Adds a round's points: for a success, one for each racer, oneself included, who did no better.
pub(crate) fn award_points(racers: &mut [Racer]) {
    let raced = racers.iter().filter(|racer| racer.rank.is_some());
    let scores: Vec<Option<u32>> = raced.map(|racer| racer.score).collect();
    for racer in racers {
        if let Some(own) = racer.score {
            let no_better = scores.iter().filter(|score| score.is_none_or(|score| score >= own));
            racer.points += no_better.count() as u32;
        }
    }
}

/// Equal points share a rank.
pub(crate) fn rank_by_points(racers: &mut [Racer]) {
    let all: Vec<u32> = racers.iter().map(|racer| racer.points).collect();
    for racer in racers {
        racer.overall = 1 + all.iter().filter(|&&points| points > racer.points).count();
    }
}

/// A guest could try again under a new name, so only an account's first attempt counts.
pub(crate) fn is_daily_ranked(player: &Player, earlier_attempts: usize) -> bool {
    player.account && earlier_attempts == 0
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::games::Layout;
    use crate::games::dice::Seed;
    use crate::games::zero::Puzzle;
    use crate::model::{Course, GameId};
    use crate::player::{Name, PlayerId};

    const DAY: Date = date(2026, 12, 25);

    fn counted(mode: Mode, first_try: Option<u32>, helped: bool) -> Option<u32> {
        let puzzle = Puzzle { board: vec![vec![1]].try_into().unwrap(), target: 1 };
        let course = Course::new("one", Layout::Board(puzzle.into()));
        let header = Header { id: GameId(1), course, seed: Seed(0), mode, ranked: true };
        let progress = Progress {
            ending: Some("won"),
            score: Some(4),
            first_try,
            helped,
            ..Progress::default()
        };
        Verdict::new(&header, progress, DAY).counted
    }

    #[test]
    fn the_best_clear_counts_but_in_a_daily_only_the_first_try_on_its_day() {
        assert_eq!(counted(Mode::Solo, Some(6), false), Some(4));
        assert_eq!(counted(Mode::Solo, Some(6), true), None);
        assert_eq!(counted(Mode::Daily(DAY), Some(6), false), Some(6));
        assert_eq!(counted(Mode::Daily(DAY), None, false), None);
        assert_eq!(counted(Mode::Daily(date(2026, 12, 24)), Some(4), false), None);
    }

    #[test]
    fn racers_rank_by_score_then_by_time_with_failures_last_and_points_go_by_score_alone() {
        let racer = |id, outcome: Option<&str>, score, scored| {
            let (id, outcome) = (PlayerId(id), outcome.map(String::from));
            let player = Name::guest(id);
            let racer = Racer {
                id,
                player,
                name_owner: crate::model::NameOwner::Guest,
                rank: None,
                outcome,
                score,
                game: None,
                headway: crate::games::Headway::default(),
                time: None,
                points: 0,
                overall: 1,
                goes_on: false,
                private: false,
            };
            (racer, RaceTimes { scored, ..RaceTimes::default() })
        };
        let mut ranked = rank_racers(vec![
            racer(1, None, Some(3), Some(1)),
            racer(2, Some("lost"), None, None),
            racer(3, Some("won"), Some(4), Some(9)),
            racer(4, Some("finished"), Some(5), Some(2)),
            racer(5, Some("won"), Some(4), Some(8)),
        ]);
        let order = Vec::from_iter(ranked.iter().map(|racer| (racer.id.0, racer.rank)));
        assert_eq!(order, [(5, Some(1)), (3, Some(2)), (4, Some(3)), (2, Some(4)), (1, None)]);

        ranked.pop();
        award_points(&mut ranked);
        rank_by_points(&mut ranked);
        let totals = Vec::from_iter(ranked.iter().map(|racer| (racer.points, racer.overall)));
        assert_eq!(totals, [(4, 1), (4, 1), (2, 3), (0, 4)]);
    }
}
