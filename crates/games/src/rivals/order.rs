//! What a party is told to do in one round.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::state::{Holder, State};
use super::{Party, PartyId};
use crate::quest::{Breed, CaveId, Direction, Member, MemberId};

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
    /// Who takes the party's first fight, or with an `aim` its first against that foe.
    pub fighter: MemberId,
    pub weapon: bool,
    pub aim: Option<Aim>,
}

/// The foe that a weapon is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Any rival, or the creature that has the code.
    Code,
    Creature(Breed),
    Rival(PartyId),
}

impl Order {
    pub fn unarmed(way: Way, fighter: &Member) -> Self {
        Self { way, fighter: fighter.id, weapon: false, aim: None }
    }

    pub fn armed(way: Way, fighter: &Member) -> Self {
        Self { weapon: true, ..Self::unarmed(way, fighter) }
    }
}

pub type Orders = BTreeMap<PartyId, Order>;

/// A way, with the cave that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub way: Way,
    pub cave: CaveId,
}

/// Every way that a party may be sent.
pub(super) fn steps(state: &State, party: &Party) -> impl Iterator<Item = Step> + use<> {
    let passages = state.chart.exits(party.cave).iter();
    let here = |way| Step { way, cave: party.cave };
    let may_deliver = state.is_carrier(party.id) && party.cave == party.door;
    let delivery = if may_deliver { Some(here(Way::Api)) } else { None };
    let moves = passages.map(|(direction, cave)| Step { way: Way::Go(direction), cave });
    moves.chain([here(Way::Stay)]).chain(delivery)
}

/// Whether a weapon for which no foe is named is kept for the code, since a creature may be in the way
/// of that fight. For the carrier, every fight is for the code.
pub(super) fn keeps_weapon(state: &State, party: &Party, Step { way, cave }: Step) -> bool {
    let is_in_the_way =
        state.may_meet_a_creature(way, cave) && state.code != Holder::Creature(cave);
    is_in_the_way && !state.is_carrier(party.id) && state.may_contest(party.id, cave)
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
        aim: None,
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
        write!(f, "{} {}{}", self.way, self.fighter, if self.weapon { " weapon" } else { "" })?;
        self.aim.map_or(Ok(()), |aim| write!(f, " for {aim}"))
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code => f.write_str("code"),
            Self::Creature(breed) => breed.fmt(f),
            Self::Rival(party) => write!(f, "rival {party}"),
        }
    }
}
