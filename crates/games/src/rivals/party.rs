//! One of the rival Fellowships.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::event::Entrant;
use super::{MAX_PARTIES, Style};
use crate::level::Level;
use crate::quest::{CaveId, DEFAULT_COMPANIONS, Member, MemberId};

/// A player who has given fewer orders than this counts as idle.
const MIN_ORDERS: u32 = 3;

/// A letter from `A`. The player in the first seat has party `A`, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub struct PartyId(u8);

impl PartyId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PARTIES as u8).map(Self)
    }

    pub fn of_seat(seat: usize) -> Option<Self> {
        Self::all().nth(seat)
    }

    pub fn seat(self) -> usize {
        self.0.into()
    }
}

impl From<PartyId> for char {
    fn from(party: PartyId) -> Self {
        (b'A' + party.0).into()
    }
}

impl TryFrom<char> for PartyId {
    type Error = &'static str;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Self::all().find(|&party| char::from(party) == letter).ok_or("no such party")
    }
}

impl fmt::Display for PartyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    pub id: PartyId,
    /// How the computer plays it. `None` while a person does.
    pub style: Option<Style>,
    /// How well the computer plays it, whenever it does.
    pub level: Level,
    pub door: CaveId,
    pub cave: CaveId,
    /// The cave that its last move left.
    pub came_from: Option<CaveId>,
    pub dazed: bool,
    pub members: Vec<Member>,
    /// The rounds that it has ended as the carrier.
    pub carried: u32,
    /// The fights that it has won.
    pub wins: u32,
    /// The rounds in which its player could give an order, and those in which they did.
    pub turns: u32,
    pub orders: u32,
}

impl Party {
    pub(super) fn new(Entrant { party: id, door, style, level }: Entrant) -> Self {
        Self {
            id,
            style,
            level,
            door,
            cave: door,
            came_from: None,
            dazed: false,
            members: fresh_members(),
            carried: 0,
            wins: 0,
            turns: 0,
            orders: 0,
        }
    }

    /// Whether its player has left most of their turns to the clock, or has had next to none.
    pub(super) fn was_idle(&self) -> bool {
        self.orders < MIN_ORDERS || 2 * self.orders < self.turns
    }

    pub(super) fn regroup(&mut self) {
        self.members = fresh_members();
        self.cave = self.door;
        self.came_from = None;
        self.dazed = false;
    }

    pub fn living(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.alive)
    }

    pub(super) fn is_wiped_out(&self) -> bool {
        self.living().next().is_none()
    }

    /// The member with most power. Ties go to the least damage, and then to party order.
    pub fn strongest(&self) -> Option<&Member> {
        self.living().min_by_key(|member| (Reverse(member.kind.power()), member.damage))
    }

    /// The first living member who still has a weapon.
    pub fn armed(&self) -> Option<&Member> {
        self.living().find(|member| member.weapon)
    }

    /// The strongest who has one, which counts when two weapons leave it to the dice.
    pub fn best_wielder(&self) -> Option<&Member> {
        self.living().filter(|member| member.weapon).max_by_key(|member| member.kind.power())
    }

    /// The first living member whose weapon is spent, and so the next whom a forge would serve.
    pub fn disarmed(&self) -> Option<&Member> {
        self.living().find(|member| member.kind.is_armed() && !member.weapon)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }
}

fn fresh_members() -> Vec<Member> {
    MemberId::party(&DEFAULT_COMPANIONS).into_iter().map(Member::new).collect()
}
