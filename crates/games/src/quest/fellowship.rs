//! The hobbit and those who come along.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::LOSER_DAMAGE;

/// Members and creatures alike die of this much damage.
pub const DEADLY_DAMAGE: u8 = 10;
pub const MAX_COMPANIONS: usize = 3;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Folk {
    Hobbit,
    Elf,
    Dwarf,
}

impl Folk {
    pub fn power(self) -> i16 {
        match self {
            Self::Hobbit => 3,
            Self::Elf => 5,
            Self::Dwarf => 7,
        }
    }

    pub fn is_armed(self) -> bool {
        self != Self::Dwarf
    }
}

/// `hobbit`, `elf1`, `dwarf2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct MemberId {
    pub folk: Folk,
    number: u8,
}

impl MemberId {
    pub const HOBBIT: Self = Self { folk: Folk::Hobbit, number: 1 };

    /// The hobbit, then the companions, numbered within their kind.
    pub fn party(companions: &[Folk]) -> Vec<Self> {
        let mut party = vec![Self::HOBBIT];
        for &folk in companions {
            let number = party.iter().filter(|id| id.folk == folk).count() as u8 + 1;
            party.push(Self { folk, number });
        }
        party
    }

    pub fn as_str(self) -> &'static str {
        match (self.folk, self.number) {
            (Folk::Hobbit, _) => "hobbit",
            (Folk::Elf, 1) => "elf1",
            (Folk::Elf, 2) => "elf2",
            (Folk::Elf, _) => "elf3",
            (Folk::Dwarf, 1) => "dwarf1",
            (Folk::Dwarf, 2) => "dwarf2",
            (Folk::Dwarf, _) => "dwarf3",
        }
    }

    /// As the member stands in a sentence: `the hobbit`, `elf1`.
    pub fn spoken(self) -> &'static str {
        if self == Self::HOBBIT { "the hobbit" } else { self.as_str() }
    }
}

impl TryFrom<String> for MemberId {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        let everyone = Self::party(&[[Folk::Elf; 3], [Folk::Dwarf; 3]].concat());
        everyone.into_iter().find(|id| id.as_str() == word).ok_or("no such member")
    }
}

impl Serialize for MemberId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    pub kind: Folk,
    pub damage: u8,
    /// Whether a special weapon is ready.
    pub weapon: bool,
    pub alive: bool,
}

impl Member {
    pub fn new(id: MemberId) -> Self {
        Self { id, kind: id.folk, damage: 0, weapon: id.folk.is_armed(), alive: true }
    }

    /// Whether one lost fight would kill this member.
    pub(crate) fn is_frail(&self) -> bool {
        self.alive && self.damage + LOSER_DAMAGE >= DEADLY_DAMAGE
    }
}
