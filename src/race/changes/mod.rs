//! Every change to a race, as a plain function from a race to a race or a refusal. Nothing here
//! reads a clock or a database: whatever a rule needs is an argument.

mod entries;
mod rounds;
#[cfg(test)]
mod tests;

use games::Seed;
use protocol::{Code, Refusal, Stage};

use super::model::Stopwatch;
use super::{Race, Racer, Terms};
use crate::ids::{GameId, PlayerId};

pub(super) use entries::Entrant;
pub(super) use rounds::Presence;

impl Race {
    /// A new gathering. Its owner is its first racer, unless they referee it.
    pub(super) fn new(id: GameId, founder: &Entrant, terms: Terms) -> Self {
        let owner = &founder.player;
        Self {
            id,
            racers: if terms.refereed { Vec::new() } else { vec![founder.as_racer()] },
            terms,
            owner: owner.id,
            owner_name: owner.name.clone(),
            owner_handle: owner.handle(),
            private: owner.settings.private,
            round: 0,
            banked_rounds: 0,
            is_cut_short: false,
            seed: Seed(0),
            parties: 0,
            stopwatch: Stopwatch::default(),
            removed: Vec::new(),
            admitted: Vec::new(),
            stage: Stage::Gathering,
        }
    }

    /// A copy with `change` made to it, and its standings worked out afresh.
    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        change(&mut next);
        next.with_standings()
    }

    fn racer_mut(&mut self, player: PlayerId) -> Option<&mut Racer> {
        self.racers.iter_mut().find(|racer| racer.id == player)
    }

    /// `act` completes "Only the owner can".
    pub(super) fn check_owner(&self, player: PlayerId, act: &str) -> Result<(), Refusal> {
        if self.owner != player {
            return Err(Code::NotOwner.because(format!("Only {} can {act}.", self.owner_name)));
        }
        Ok(())
    }

    /// No more rounds begin, and whoever was only waiting for one is let go.
    fn cut_short(&mut self) {
        self.is_cut_short = true;
        self.racers.retain(Racer::is_in_latest_round);
        for racer in &mut self.racers {
            racer.goes_on = false;
        }
    }
}

fn take_out(racers: &mut Vec<Racer>, player: PlayerId) -> Option<Racer> {
    let place = racers.iter().position(|racer| racer.id == player)?;
    Some(racers.remove(place))
}
