//! How a game ended, and the parties' places.

use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Party, PartyId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Delivered,
    Undelivered,
    Abandoned,
    /// Its race has called time.
    OutOfTime,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub outcome: Outcome,
    pub winner: Option<PartyId>,
    pub rounds: u32,
    /// Best first. Empty without a winner, unless a race has called time.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub party: PartyId,
    pub place: u8,
}

impl Summary {
    pub(super) fn new(state: &State, outcome: Outcome, winner: Option<PartyId>) -> Self {
        let merit = |party: &Party| (winner == Some(party.id), party.carried, party.wins);
        let place_of = |party: &Party| {
            let ahead = state.parties.iter().filter(|other| merit(other) > merit(party));
            Place { party: party.id, place: ahead.count() as u8 + 1 }
        };
        let mut places = Vec::new();
        // If time gave no places, whoever was losing could play slowly and void the game.
        if winner.is_some() || outcome == Outcome::OutOfTime {
            places.extend(state.parties.iter().map(place_of));
        }
        places.sort_by_key(|place| place.place);
        Self { outcome, winner, rounds: state.rounds_closed, places }
    }

    pub fn place_of(&self, party: PartyId) -> Option<u8> {
        self.places.iter().find(|place| place.party == party).map(|place| place.place)
    }
}
