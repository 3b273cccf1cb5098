//! What happens in a quest. Events hold results, so an old game needs no dice to be rebuilt.

use serde::{Deserialize, Serialize};

use super::{Breed, CaveId, Creature, Direction, MemberId};
use crate::game::Stop;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    SetOut { party: Vec<MemberId> },
    Moved { direction: Direction, cave: CaveId },
    Entered { cave: CaveId, first: bool, creature: Option<Creature>, fight: bool },
    Rested { healed: Vec<MemberId> },
    Fought(Fight),
    CodeStolen { member: MemberId, creature: Breed, cave: CaveId },
    CodeWon { member: MemberId },
    MemberDied { member: MemberId },
    CreatureDied { creature: Breed, cave: CaveId },
    CodePickedUp { member: MemberId },
    CodeDropped { cave: CaveId },
    TurnedSafe,
    Hinted,
    Ended { summary: Summary },
}

/// One fight, with each side's whole damage after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub member: MemberId,
    pub creature: Breed,
    pub cave: CaveId,
    pub weapon: bool,
    pub won: bool,
    pub member_damage: u8,
    pub creature_damage: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Delivered,
    Fallen,
    Stranded,
    Resigned,
    OutOfTime,
    Removed,
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::OutOfTime => Self::OutOfTime,
            Stop::Removed => Self::Removed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub outcome: Outcome,
    pub deliverer: Option<MemberId>,
    pub caves: usize,
    /// How many times the code changed hands.
    pub changes: u32,
    pub dead: Vec<String>,
    pub fights: u32,
    pub wins: u32,
}
