//! A race's stage, ranks and points, which follow from its racers' results and are never stored.

use protocol::Stage;

use super::{Race, Racer};

impl Race {
    /// Works out all that follows from the rest. Loading ends with it, and so does every change.
    pub(super) fn with_standings(mut self) -> Self {
        rank_by_result(&mut self.racers);
        let is_series = self.is_series();
        give_places(&mut self.racers, is_series);
        self.stage = if self.racers.iter().any(|racer| racer.unfinished_game().is_some()) {
            Stage::Running
        } else if !self.has_more_rounds() {
            Stage::Over
        } else if self.has_started() {
            Stage::Between
        } else {
            Stage::Gathering
        };
        for racer in self.racers.iter_mut().chain(&mut self.removed) {
            racer.points = racer.banked_points;
        }
        for racer in &mut self.removed {
            racer.rank = None;
            racer.place = None;
        }
        if !self.is_running() && self.banked_rounds < self.round {
            award_points(&mut self.racers);
        }
        rank_by_points(&mut self.racers);
        self
    }

    /// Fixes the points of a round that has ended, so that they outlast its racers' results.
    pub(super) fn bank_points(&mut self) {
        if !self.is_running() {
            self.banked_rounds = self.round;
            for racer in &mut self.racers {
                racer.banked_points = racer.points;
            }
        }
    }
}

/// Ranks those who are done: lowest score first, ties to whoever got there first, failures last.
fn rank_by_result(racers: &mut [Racer]) {
    racers.sort_by_key(|racer| {
        (racer.outcome.is_none(), racer.score.is_none(), racer.score, racer.times)
    });
    for (racer, rank) in racers.iter_mut().zip(1..) {
        racer.rank = racer.outcome.and(Some(rank));
    }
}

/// In a series speed counts for nothing, so equal scores share a place.
fn give_places(racers: &mut [Racer], is_series: bool) {
    let done = racers.iter().filter(|racer| racer.rank.is_some());
    let scores: Vec<u32> = done.filter_map(|racer| racer.score).collect();
    for racer in racers {
        racer.place = racer.rank.zip(racer.score).map(|(rank, own)| {
            if is_series { 1 + scores.iter().filter(|&&score| score < own).count() } else { rank }
        });
    }
}

/// A racer who succeeds gets one point for each racer, themselves included, who did no better.
fn award_points(racers: &mut [Racer]) {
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
fn rank_by_points(racers: &mut [Racer]) {
    let all: Vec<u32> = racers.iter().map(|racer| racer.points).collect();
    for racer in racers {
        racer.overall = 1 + all.iter().filter(|&&points| points > racer.points).count();
    }
}
