//! A race's stage, ranks and points, which follow from its racers' results and are never stored.

use protocol::Stage;

use super::{Race, Racer};

impl Race {
    /// Works out all that follows from the rest. Loading ends with it, and so does every change.
    pub(super) fn with_standings(mut self) -> Self {
        rank_by_result(&mut self.racers);
        self.give_places();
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
        // A place at a table is final as soon as that table is done.
        let are_places_final = !self.is_running() || self.terms.has_tables();
        if are_places_final && self.banked_rounds < self.round {
            self.award_points();
        }
        rank_by_points(&mut self.racers);
        self
    }

    /// How many did better than `score`: among the racers or, at a table, among its parties.
    fn better_than(&self, score: u32) -> u32 {
        if self.terms.has_tables() {
            return score.saturating_sub(1);
        }
        let done = self.racers.iter().filter(|racer| racer.rank.is_some());
        done.filter(|racer| racer.score.is_some_and(|other| other < score)).count() as u32
    }

    /// In a series speed counts for nothing, so equal scores share a place.
    fn give_places(&mut self) {
        for index in 0..self.racers.len() {
            let Racer { rank, score, .. } = self.racers[index];
            self.racers[index].place = rank.zip(score).map(|(rank, score)| {
                if self.is_series() { 1 + self.better_than(score) as usize } else { rank }
            });
        }
    }

    /// A racer who succeeds gets one point for each racer, themselves included, who did no better.
    /// At a table, it is one for each such party there, computers too.
    fn award_points(&mut self) {
        let raced = self.racers.iter().filter(|racer| racer.rank.is_some()).count() as u32;
        let field = if self.terms.has_tables() { self.parties } else { raced };
        for index in 0..self.racers.len() {
            if let Some(score) = self.racers[index].score {
                self.racers[index].points += field.saturating_sub(self.better_than(score));
            }
        }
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

/// Equal points share a rank.
fn rank_by_points(racers: &mut [Racer]) {
    let all: Vec<u32> = racers.iter().map(|racer| racer.points).collect();
    for racer in racers {
        racer.rank_by_points = 1 + all.iter().filter(|&&points| points > racer.points).count();
    }
}
