//! A race as bots are sent it. Add to these fields, and never rename one.

use std::time::Duration;

use serde::Serialize;

use crate::games::zero::Board;
use crate::games::{Kind, Layout, Level};
use crate::identity::Name;
use crate::model::{GameId, NameOwner};
use crate::race::{Outcome, Race, Racer, Stage, Terms};

#[derive(Serialize)]
pub(super) struct Facts<'a> {
    race: GameId,
    kind: Kind,
    name: &'a str,
    level: Option<Level>,
    owner: &'a Name,
    open: bool,
    refereed: bool,
    started: bool,
    over: bool,
    stage: Stage,
    minutes: Option<f64>,
    seconds: Option<f64>,
    seconds_left: Option<f64>,
    puzzle: Option<Puzzle<'a>>,
    standings: Vec<Standing<'a>>,
    /// Those who were taken out of the latest round.
    removed: Vec<&'a Name>,
    #[serde(flatten)]
    series: Option<Series<'a>>,
}

/// As much of the course as every racer is shown at the start.
#[derive(Serialize)]
#[serde(untagged)]
enum Puzzle<'a> {
    Board { board: &'a Board, target: u32 },
    Labyrinth { caves: usize },
}

#[derive(Serialize)]
struct Standing<'a> {
    player: &'a Name,
    account: NameOwner,
    rank: Option<usize>,
    outcome: Option<Outcome>,
    score: Option<u32>,
    game: Option<GameId>,
    seconds: Option<f64>,
    progress: u8,
    spent: u32,
}

#[derive(Serialize)]
struct Series<'a> {
    round: u32,
    rounds: u32,
    totals: Vec<Total<'a>>,
}

#[derive(Serialize)]
struct Total<'a> {
    player: &'a Name,
    points: u32,
    rank: usize,
}

pub(super) fn of(race: &Race) -> Facts<'_> {
    let Terms { course, level, open, refereed, time_limit, rounds } = &race.terms;
    let so_far = race.has_started().then(|| race.stopwatch.now());
    Facts {
        race: race.id,
        kind: course.kind(),
        name: &course.name,
        level: *level,
        owner: &race.owner_name,
        open: *open,
        refereed: *refereed,
        started: race.has_started(),
        over: race.is_over(),
        stage: race.stage,
        minutes: time_limit.map(|limit| limit.as_secs_f64() / 60.0),
        seconds: so_far.map(seconds),
        seconds_left: race.time_left().map(seconds),
        puzzle: puzzle(&course.layout).filter(|_| race.has_started()),
        standings: race.racers.iter().map(|racer| standing(racer, so_far)).collect(),
        removed: super::removed_from_round(race).map(|racer| &racer.player).collect(),
        series: race.is_series().then(|| Series {
            round: race.round.max(1),
            rounds: *rounds,
            totals: totals(race),
        }),
    }
}

fn puzzle(layout: &Layout) -> Option<Puzzle<'_>> {
    match layout {
        Layout::Board(puzzle) => {
            Some(Puzzle::Board { board: &puzzle.board, target: puzzle.target })
        }
        Layout::Labyrinth(labyrinth) => Some(Puzzle::Labyrinth { caves: labyrinth.caves().len() }),
        Layout::Rivals(_) => None,
    }
}

fn standing(racer: &Racer, so_far: Option<Duration>) -> Standing<'_> {
    Standing {
        player: &racer.player,
        account: racer.name_owner,
        rank: racer.rank,
        outcome: racer.outcome,
        score: racer.score,
        game: racer.game,
        seconds: racer.time.or(racer.unfinished_game().and(so_far)).map(seconds),
        progress: racer.progress.percent,
        spent: racer.progress.spent,
    }
}

fn totals(race: &Race) -> Vec<Total<'_>> {
    let racers = race.racers.iter();
    let mut totals: Vec<_> = racers
        .map(|it| Total { player: &it.player, points: it.points, rank: it.overall })
        .collect();
    totals.sort_by_key(|total| total.rank);
    totals
}

pub(super) fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1_000.0
}
