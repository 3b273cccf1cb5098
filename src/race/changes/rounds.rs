//! Starting and finishing rounds. Each rule lets the racers carry on without their owner.

use std::collections::HashSet;
use std::sync::Arc;

use protocol::{Code, Refusal, Stage};

use crate::ids::{GameId, PlayerId};
use crate::race::{NextRound, Outcome, Race};

/// Where people are, which is no part of a race.
pub(in crate::race) struct Presence {
    pub at_race: HashSet<PlayerId>,
    pub is_owner_online: bool,
}

impl Race {
    /// The owner may start. So may a racer while the owner is away: from the server or, if the owner
    /// is only gathering a race of their own, from the race.
    pub(in crate::race) fn check_start(
        &self,
        by: PlayerId,
        presence: &Presence,
    ) -> Result<(), Refusal> {
        let is_owner_here = match self.stage {
            Stage::Gathering if self.referee().is_none() => presence.at_race.contains(&self.owner),
            Stage::Gathering | Stage::Between => presence.is_owner_online,
            Stage::Running if self.has_more_rounds() => {
                return Err(Code::WrongPlace
                    .because(format!("Round {} is still running.", self.round))
                    .advise(format!("{} can end it with 'finish'.", self.owner_name)));
            }
            _ => return Err(Code::WrongPlace.because("This race has already started.")),
        };
        if is_owner_here || !self.includes(by) {
            self.check_owner(by, "start this race")?;
        }
        if !self.has_started() && self.racers.is_empty() {
            return Err(Code::NotOpen
                .because("No one has entered yet.")
                .advise(format!("They type 'join {}'.", self.id)));
        }
        if self.has_started() && !self.racers.iter().any(|racer| racer.goes_on) {
            return Err(Code::NotOpen
                .because("No one is left to race.")
                .advise("'finish' ends the series."));
        }
        Ok(())
    }

    /// Begins the race, or its next round, at the tables that were drawn for it, or else in games
    /// with the ids that `new_game` gives.
    pub(in crate::race) fn start(
        &self,
        by: PlayerId,
        presence: &Presence,
        next: &NextRound,
        mut new_game: impl FnMut() -> GameId,
    ) -> Result<Self, Refusal> {
        self.check_start(by, presence)?;
        let field = self.next_field();
        if self.terms.has_tables() && !next.seats_exactly(&field) {
            return Err(Code::Stale
                .because("Someone came or went while the tables were being drawn.")
                .advise("Type 'start' again."));
        }
        Ok(self.changed(|race| {
            race.bank_points();
            race.round += 1;
            race.terms.course = Arc::clone(&next.course);
            race.seed = next.seed;
            race.parties = next.tables.first().map_or(0, |table| table.parties as u32);
            let has_more_rounds = race.has_more_rounds();
            for racer in &mut race.racers {
                if field.contains(&racer.id) {
                    racer.reset(Some(next.table_of(racer.id).unwrap_or_else(&mut new_game)));
                    racer.goes_on = has_more_rounds;
                } else {
                    racer.sit_out();
                }
            }
            for racer in &mut race.removed {
                racer.reset(None);
            }
        }))
    }

    /// Ends the round that is running, or between two rounds the series. Before the start, a referee
    /// calls the race off.
    ///
    /// A racer may do it too, once the owner and all who are not done have gone, since the race
    /// would otherwise never end.
    pub(in crate::race) fn finish(
        &self,
        by: PlayerId,
        presence: &Presence,
    ) -> Result<Self, Refusal> {
        if self.is_over() || (!self.has_started() && !self.is_refereed_by(by)) {
            return Err(Code::WrongPlace
                .because(format!("Race {} is not running.", self.id))
                .advise("Try 'standings'."));
        }
        if !self.includes(by) || presence.is_owner_online {
            self.check_owner(by, "finish this race")?;
        }
        let is_anyone_playing =
            presence.at_race.iter().any(|&player| self.unfinished_game_of(player).is_some());
        if self.owner != by && is_anyone_playing {
            return Err(Code::NotOwner.because(format!(
                "With {} away, a racer can finish this race once no one is still playing in it.",
                self.owner_name
            )));
        }
        // A table has a clock of its own, and a racer could call time whenever they were ahead.
        if self.terms.has_tables() && !self.is_refereed_by(by) && is_anyone_playing {
            return Err(Code::NotOwner
                .because("Only a referee can end a round while people play at its tables."));
        }
        Ok(if self.is_running() {
            self.expire_round(self.round)
        } else {
            self.changed(Self::cut_short)
        })
    }

    /// Whoever is not done with this `round` is out of time.
    pub(in crate::race) fn expire_round(&self, round: u32) -> Self {
        if round != self.round {
            return self.clone();
        }
        self.changed(|race| {
            for racer in &mut race.racers {
                if racer.unfinished_game().is_some() {
                    racer.outcome = Some(Outcome::OutOfTime);
                }
            }
        })
    }

    /// Ends a gathering or a series that its guests have abandoned, unless someone is at it.
    pub(in crate::race) fn expire(&self, presence: &Presence) -> Self {
        if self.is_running() || !presence.at_race.is_empty() {
            return self.clone();
        }
        self.changed(Self::cut_short)
    }
}
