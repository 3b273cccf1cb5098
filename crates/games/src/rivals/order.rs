//! What a party is told to do in one round.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Party, PartyId};
use crate::quest::{CaveId, Direction, MemberId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    Stay,
    /// Stays, and delivers the code if the party still has it at the round's end.
    Api,
    #[serde(untagged)]
    Go(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub way: Way,
    /// Who takes the party's first fight, if it has one.
    pub fighter: MemberId,
    pub weapon: bool,
}

pub type Orders = BTreeMap<PartyId, Order>;

/// Every way that a party may be sent, with the cave that it leads to.
pub(super) fn ways(state: &State, party: &Party) -> impl Iterator<Item = (Way, CaveId)> + use<> {
    let passages = state.chart.exits(party.cave).iter().map(|(way, to)| (Way::Go(way), to));
    let may_deliver = state.is_carrier(party.id) && party.cave == party.door;
    let delivery = if may_deliver { Some((Way::Api, party.cave)) } else { None };
    passages.chain([(Way::Stay, party.cave)]).chain(delivery)
}

/// What a party does when it is given no order: the carrier heads home, and the rest for the code.
pub(super) fn standing(state: &State, party: &Party) -> Order {
    let (goal, on_arrival) = if state.is_carrier(party.id) {
        (party.door, Way::Api)
    } else {
        (state.code_cave(), Way::Stay)
    };
    Order {
        way: state.chart.step(party.cave, goal).map_or(on_arrival, Way::Go),
        fighter: party.strongest().map_or(MemberId::HOBBIT, |member| member.id),
        weapon: false,
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stay => f.write_str("stay"),
            Self::Api => f.write_str("api"),
            Self::Go(direction) => direction.fmt(f),
        }
    }
}

/// The line that a player types.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.way, self.fighter, if self.weapon { " weapon" } else { "" })
    }
}
