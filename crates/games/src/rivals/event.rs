//! What happens in Rivals. No event holds a pending order, or the creature of an unknown cave.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Chart, Clash, PartyId, Style, Summary, Way};
use crate::level::Level;
use crate::quest::{Breed, CaveId, Creature, Direction, MemberId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Began {
        labyrinth: Arc<Chart>,
        lair: CaveId,
        /// A game that was stored before there were forges goes on without any.
        #[serde(default)]
        forges: Vec<CaveId>,
        parties: Vec<Entrant>,
    },
    RoundClosed {
        round: u32,
        lot: Vec<PartyId>,
        ways: BTreeMap<PartyId, Way>,
        /// The parties whose players gave an order, and did not leave it to the clock.
        #[serde(default)]
        ordered: Vec<PartyId>,
    },
    Blocked {
        party: PartyId,
        rival: PartyId,
    },
    Moved {
        party: PartyId,
        direction: Direction,
        cave: CaveId,
    },
    Discovered {
        cave: CaveId,
        creature: Option<Creature>,
    },
    Clashed(Clash),
    CodeTaken {
        party: PartyId,
        from: Option<PartyId>,
    },
    CodeStolen {
        cave: CaveId,
        creature: Breed,
        from: PartyId,
    },
    CodeDropped {
        cave: CaveId,
    },
    MemberDied {
        party: PartyId,
        member: MemberId,
    },
    CreatureDied {
        cave: CaveId,
        creature: Breed,
    },
    Dazed {
        party: PartyId,
    },
    Rearmed {
        party: PartyId,
        member: MemberId,
    },
    Regrouped {
        party: PartyId,
        cave: CaveId,
    },
    Rested {
        party: PartyId,
    },
    TakenOver {
        party: PartyId,
        style: Style,
    },
    Ended {
        summary: Summary,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub party: PartyId,
    pub door: CaveId,
    pub style: Option<Style>,
    #[serde(default)]
    pub level: Level,
}

impl Event {
    pub fn clash(&self) -> Option<Clash> {
        if let Self::Clashed(clash) = self { Some(*clash) } else { None }
    }
}
