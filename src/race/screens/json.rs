//! A race as bots are sent it.

use std::time::Duration;

use games::Level;
use games::files::Content;
use protocol::{RacePuzzle, Standing, Topic, Total};

use crate::names::to_strings;
use crate::race::{Race, Racer, Terms};
use crate::screens::seconds;
use crate::screens::zero::grid;

pub(super) fn topic(race: &Race) -> Topic {
    let Terms { ref course, level, open, refereed, time_limit, rounds } = race.terms;
    let so_far = if race.has_started() { Some(race.stopwatch.now()) } else { None };
    let is_series = race.is_series();
    Topic::Race(Box::new(protocol::Race {
        race: race.id.0,
        kind: course.kind(),
        name: course.name.clone(),
        level: level.map(|level| match level {
            Level::Easy => protocol::Level::Easy,
            Level::Normal => protocol::Level::Normal,
            Level::Hard => protocol::Level::Hard,
        }),
        owner: race.owner_name.to_string(),
        owner_handle: race.owner_handle.to_string(),
        open,
        refereed,
        started: race.has_started(),
        over: race.is_over(),
        stage: race.stage,
        minutes: time_limit.map(|limit| limit.as_secs_f64() / 60.0),
        seconds: so_far.map(seconds),
        seconds_left: race.time_left().map(seconds),
        puzzle: if race.has_started() { course.layout.content().map(puzzle) } else { None },
        standings: race.racers.iter().map(|racer| standing(racer, so_far)).collect(),
        removed: to_strings(super::removed_from_round(race).map(|racer| &racer.player)),
        parties: if race.parties > 0 { Some(race.parties) } else { None },
        round: if is_series { Some(race.round.max(1)) } else { None },
        rounds: if is_series { Some(rounds) } else { None },
        totals: if is_series { Some(totals(race)) } else { None },
    }))
}

fn puzzle(content: Content) -> RacePuzzle {
    match content {
        Content::Board(puzzle) => {
            RacePuzzle::Board { board: grid(&puzzle.board), target: puzzle.target }
        }
        Content::Labyrinth(labyrinth) => RacePuzzle::Labyrinth { caves: labyrinth.caves().len() },
    }
}

fn standing(racer: &Racer, so_far: Option<Duration>) -> Standing {
    Standing {
        player: racer.player.to_string(),
        handle: racer.handle.to_string(),
        account: racer.name_owner.is_account(),
        bot: racer.is_bot,
        rank: racer.rank,
        place: racer.place,
        outcome: racer.outcome.map(|outcome| outcome.to_string()),
        score: racer.score,
        game: racer.game.map(|game| game.0),
        seconds: racer.time.or(racer.unfinished_game().and(so_far)).map(seconds),
        progress: racer.progress.percent,
        spent: racer.progress.spent,
        goes_on: racer.goes_on,
    }
}

fn totals(race: &Race) -> Vec<Total> {
    let total = |racer: &Racer| Total {
        player: racer.player.to_string(),
        handle: racer.handle.to_string(),
        bot: racer.is_bot,
        points: racer.points,
        rank: racer.rank_by_points,
    };
    let mut totals: Vec<_> = race.racers.iter().map(total).collect();
    totals.sort_by_key(|total| total.rank);
    totals
}
