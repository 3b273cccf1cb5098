//! Who is in a race: joining, leaving, being removed or admitted, and signing in.

use games::words::{nearest, quote};
use protocol::{Code, Refusal, Stage};

use super::take_out;
use crate::identity::{GuestId, Player};
use crate::ids::{GameId, PlayerId};
use crate::race::{Outcome, Race, Racer};

/// Limits on a race's lists of players. Adding to a full list evicts one entry.
const MAX_REMOVED: usize = 256;
const MAX_ADMITTED: usize = 256;

pub(in crate::race) struct Entrant {
    pub player: Player,
    pub is_blocked_by_owner: bool,
    pub is_bot: bool,
    /// The time, in microseconds.
    pub now: i64,
}

impl Entrant {
    pub(super) fn as_racer(&self) -> Racer {
        Racer::new(&self.player, self.is_bot, self.now)
    }
}

impl Race {
    /// A private race can be entered by its id until it starts.
    pub(in crate::race) fn check_entry(&self, entrant: &Entrant) -> Result<(), Refusal> {
        let Self { id, owner_name: owner, .. } = self;
        let Player { id: player, name, .. } = &entrant.player;
        let is_admitted = self.admitted.contains(player);
        let is_stranger = !is_admitted && !self.includes(*player);

        if is_stranger && self.private && self.stage != Stage::Gathering {
            Err(id.not_found())
        } else if is_stranger && entrant.is_blocked_by_owner {
            Err(id.closed())
        } else if self.is_over() {
            Err(Code::NotOpen
                .because(format!("Race {id} is over."))
                .advise("'games' lists others."))
        } else if self.includes(*player) {
            if is_admitted {
                return Ok(());
            }
            Err(Code::NotOpen
                .because(format!("You are done with race {id}."))
                .advise(format!("'watch {id}' follows it.")))
        } else if is_stranger && self.has_removed(*player) {
            Err(Code::NotOpen
                .because(format!("{owner} has removed you from race {id}."))
                .advise(format!("'watch {id}' looks on.")))
        } else if self.racers.len() >= Self::MAX_RACERS {
            let max = Self::MAX_RACERS;
            Err(Code::Full
                .because(format!("Race {id} has its {max} racers."))
                .advise(format!("'watch {id}' looks on.")))
        } else if let Err(refusal) = self.check_has_a_game_left() {
            Err(refusal)
        } else if is_stranger && self.has_started() {
            Err(Code::NotOpen.because(format!("Race {id} has started.")).advise(format!(
                "{owner} can let you in with 'admit {name}', and 'watch {id}' shows the standings."
            )))
        } else {
            Ok(())
        }
    }

    /// Whether all that keeps `entrant` out is that the race has started.
    pub(in crate::race) fn is_too_late_for(&self, entrant: &Entrant) -> bool {
        let player = entrant.player.id;
        let is_known = self.includes_or_has_removed(player) || self.admitted.contains(&player);
        let is_shut_out = self.private || entrant.is_blocked_by_owner;
        let has_room = self.racers.len() < Self::MAX_RACERS && self.check_has_a_game_left().is_ok();
        self.has_started() && has_room && !is_known && !is_shut_out
    }

    /// Whether someone who joins now gets a game at once. No table has a seat to spare.
    fn seats_latecomers(&self) -> bool {
        self.is_running() && !self.terms.has_tables()
    }

    fn check_has_a_game_left(&self) -> Result<(), Refusal> {
        if self.has_more_rounds() || self.seats_latecomers() {
            return Ok(());
        }
        let id = self.id;
        Err(Code::NotOpen
            .because(format!("The last tables of race {id} have been drawn."))
            .advise(format!("'watch {id}' looks on.")))
    }

    /// Someone who joins a round that is running gets a game with the id that `new_game` gives, or
    /// if it has tables, waits for the next.
    pub(in crate::race) fn join(
        &self,
        entrant: &Entrant,
        new_game: impl FnOnce() -> GameId,
    ) -> Result<Self, Refusal> {
        self.check_entry(entrant)?;
        let player = entrant.player.id;
        Ok(self.changed(|race| {
            race.admitted.retain(|&admitted| admitted != player);
            if self.includes(player) {
                return;
            }
            let returning = take_out(&mut race.removed, player);
            let mut racer = returning.unwrap_or_else(|| entrant.as_racer());
            racer.goes_on = self.has_started() && self.has_more_rounds();
            if self.seats_latecomers() {
                racer.reset(Some(new_game()));
            }
            race.add_racer(racer);
        }))
    }

    /// Someone with points who was out of the race for its latest round has sat that round out. The
    /// others' points for it are fixed first, since they were not won against this racer.
    fn add_racer(&mut self, mut racer: Racer) {
        if racer.game.is_none() && racer.points > 0 {
            self.bank_points();
            racer.sit_out();
        }
        self.racers.push(racer);
    }

    /// Gives up a place before the start. An owner who races hands the race to the first who
    /// joined, and the last to leave calls it off. A referee keeps it.
    pub(in crate::race) fn leave(&self, player: PlayerId) -> Self {
        self.changed(|race| {
            if !race.has_started() && !race.is_refereed_by(player) {
                race.give_up_place(player);
            }
        })
    }

    fn give_up_place(&mut self, player: PlayerId) {
        take_out(&mut self.racers, player);
        if self.owner != player {
            return;
        }
        match self.racers.first() {
            Some(heir) => {
                self.owner = heir.id;
                self.owner_name = heir.player.clone();
                self.owner_handle = heir.handle.clone();
                self.private = heir.private;
                self.terms.refereed = false;
            }
            None => self.cut_short(),
        }
    }

    /// Leaves the rest of a series, and keeps the points.
    pub(in crate::race) fn drop_out(&self, player: PlayerId) -> Result<Self, Refusal> {
        if self.owner == player {
            return Err(Code::WrongPlace
                .because("You run this series.")
                .advise("'finish' ends it, and 'leave' puts it aside."));
        }
        if self.unfinished_game_of(player).is_some() {
            return Err(Code::Stale.because("The next round has just started."));
        }
        Ok(self.withdraw(player))
    }

    /// Takes out a racer or a referee who will not be back. Any game of theirs is left as it is.
    pub(in crate::race) fn withdraw(&self, player: PlayerId) -> Self {
        if !self.has_started() {
            return self.changed(|race| race.give_up_place(player));
        }
        self.changed(|race| {
            let has_raced = |racer: &Racer| racer.is_in_latest_round() || racer.points > 0;
            race.racers.retain(|racer| racer.id != player || has_raced(racer));
            if let Some(racer) = race.racer_mut(player) {
                racer.goes_on = false;
            }
            // No one is left who could start another round, or finish the series.
            if race.owner == player && race.racers.iter().all(|racer| !racer.goes_on) {
                race.cut_short();
            }
        })
    }

    /// Unlinks an unfinished game of guests that has expired, and is about to be deleted.
    pub(in crate::race) fn lose_game(&self, game: GameId) -> Self {
        let mut race = self.changed(|race| {
            for racer in race.removed.iter_mut().filter(|racer| racer.game == Some(game)) {
                racer.reset(None);
            }
        });
        for racer in self.racers.iter().filter(|racer| racer.game == Some(game)) {
            race = race.withdraw(racer.id).changed(|race| {
                if let Some(racer) = race.racer_mut(racer.id) {
                    racer.sit_out();
                }
            });
        }
        race
    }

    /// A name that was played under may since have been taken, so the latest to bear it is meant.
    pub(in crate::race) fn racer_called(&self, typed: &str) -> Result<&Racer, Refusal> {
        let by_handle = self.racers.iter().find(|racer| racer.handle.answers_to(typed));
        by_handle.or(self.racers.iter().rfind(|racer| racer.is_called(typed))).ok_or_else(|| {
            let near = nearest(typed, self.racers.iter().map(|racer| racer.player.as_str()));
            let typed = quote(typed);
            Code::NotFound
                .because(format!("No racer is called {typed}."))
                .suggest(near)
                .advise("'standings' lists them.")
        })
    }

    /// Takes out the racer called `typed`, and keeps them out. Points won against them stay.
    pub(in crate::race) fn remove(&self, by: PlayerId, typed: &str) -> Result<Self, Refusal> {
        self.check_owner(by, "remove someone from this race")?;
        self.check_not_over()?;
        let racer = self.racer_called(typed)?;
        if racer.id == by {
            return Err(Code::Usage
                .because("That is you.")
                .advise("'leave' or 'resign' takes you out."));
        }
        // An owner who races could otherwise win by removing whoever did better.
        let has_result = racer.outcome.is_some() || racer.score.is_some() || racer.points > 0;
        if has_result && !self.is_refereed_by(by) {
            return Err(Code::NotOwner.because(format!(
                "{} has a result in this race, and only a referee can remove someone who has.",
                racer.player
            )));
        }
        Ok(self.changed(|race| {
            race.bank_points();
            race.admitted.retain(|&admitted| admitted != racer.id);
            let Some(mut removed) = take_out(&mut race.racers, racer.id) else { return };
            removed.goes_on = false;
            if removed.unfinished_game().is_some() {
                removed.outcome = Some(Outcome::Removed);
            }
            if race.removed.len() >= MAX_REMOVED {
                race.removed.remove(0);
            }
            race.removed.push(removed);
        }))
    }

    /// Lets `player` join, though the race has started or they were removed from it. A result or
    /// points that they had are back at once.
    pub(in crate::race) fn admit(&self, by: PlayerId, player: &Player) -> Result<Self, Refusal> {
        self.check_owner(by, "admit someone to this race")?;
        let has_result = |racer: &Racer| match racer.outcome {
            // Points alone wait for `join`, where that gives a game in the round that is running.
            Some(Outcome::Removed) | None => {
                racer.score.is_some() || (racer.points > 0 && !self.seats_latecomers())
            }
            Some(_) => true,
        };
        let is_restored =
            self.removed.iter().any(|racer| racer.id == player.id && has_result(racer));
        if !is_restored {
            self.check_not_over()?;
            self.check_has_a_game_left()?;
        }
        if self.includes(player.id) {
            let cause = format!("{} is in race {} already.", player.name, self.id);
            return Err(Code::Usage.because(cause).advise(
                "'resume' takes them back to it, and if their code is lost, a host can 'recode' them.",
            ));
        }
        if self.racers.len() >= Self::MAX_RACERS {
            return Err(Code::Full
                .because("This race is full.")
                .advise("'remove NAME' makes room."));
        }
        Ok(self.changed(|race| {
            if is_restored && let Some(racer) = take_out(&mut race.removed, player.id) {
                race.add_racer(Racer { goes_on: self.has_more_rounds(), ..racer });
            }
            race.admitted.retain(|&admitted| admitted != player.id);
            if race.admitted.len() >= MAX_ADMITTED {
                race.admitted.remove(0);
            }
            race.admitted.push(player.id);
        }))
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Code::WrongPlace
                .because(format!("Race {} is over.", self.id))
                .advise("'rematch' gathers it again."));
        }
        Ok(())
    }

    /// Gives a guest's part in this race to the account that they are signing in to. One person has
    /// one part, so if the account has its own, that stands: the guest's place in a gathering is
    /// given up, and one that they have raced from stays the guest's.
    pub(in crate::race) fn hand_over(&self, guest: GuestId, account: PlayerId) -> Self {
        let guest = guest.id();
        let has_own_part = self.includes_or_has_removed(account);
        // A latecomer who has yet to race is let go if the series ends, and so cannot own it.
        let has_raced = self.racer(account).is_some_and(Racer::is_in_latest_round);
        let to_account = |player: &mut PlayerId| {
            if *player == guest {
                *player = account;
            }
        };
        self.changed(|race| {
            if !has_own_part {
                to_account(&mut race.owner);
                for racer in race.racers.iter_mut().chain(&mut race.removed) {
                    to_account(&mut racer.id);
                }
                race.admitted.iter_mut().for_each(to_account);
            } else if !race.has_started() && race.owner == guest {
                // A gathering keeps its owner, so here it is the account's own place that goes.
                race.racers.retain(|racer| racer.id != account);
                race.removed.retain(|racer| racer.id != account);
                race.owner = account;
                race.racers.iter_mut().for_each(|racer| to_account(&mut racer.id));
            } else if !race.has_started() {
                take_out(&mut race.racers, guest);
            } else if race.owner == guest && !race.terms.refereed && has_raced {
                race.owner = account;
            }
        })
    }
}
