//! One fight: who wins it, and at what cost.

use serde::{Deserialize, Serialize};

use super::PartyId;
use crate::quest::{
    Breed, CaveId, Creature, DEADLY_DAMAGE, LOSER_DAMAGE, Member, MemberId, WINNER_DAMAGE,
    odds_by_power,
};

/// A member who has stepped forward.
#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub party: PartyId,
    pub member: Member,
    pub weapon: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Foe {
    Rival(Fighter),
    Creature(Creature),
}

/// A fight as `party` had it. Its foe is a `rival`'s member or a `creature`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub cave: CaveId,
    pub party: PartyId,
    pub member: MemberId,
    pub weapon: bool,
    pub won: bool,
    pub rival: Option<PartyId>,
    pub rival_member: Option<MemberId>,
    pub rival_weapon: bool,
    pub creature: Option<Breed>,
    /// The chance that `party` had, in percent. `None` when a weapon decided.
    pub odds: Option<u8>,
    /// Each side's whole damage afterwards.
    pub damage: u8,
    pub foe_damage: u8,
}

impl Clash {
    /// `roll` is from 0 to 99.
    pub(super) fn fight(cave: CaveId, own: Fighter, foe: Foe, roll: u8) -> Self {
        let (rival, creature, foe_power, foe_damage) = match foe {
            Foe::Rival(it) => (Some(it), None, it.member.kind.power(), it.member.damage),
            Foe::Creature(it) => (None, Some(it.kind), it.kind.power(), it.damage),
        };
        let rival_weapon = rival.is_some_and(|rival| rival.weapon);
        let odds = if own.weapon == rival_weapon {
            Some(odds_by_power(own.member.kind.power(), foe_power))
        } else {
            None
        };
        let won = odds.map_or(own.weapon, |odds| roll < odds);
        let after = |damage: u8, is_winner| match (odds, is_winner) {
            (None, true) => damage,
            (None, false) => DEADLY_DAMAGE,
            (Some(_), true) => damage.saturating_add(WINNER_DAMAGE),
            (Some(_), false) => damage.saturating_add(LOSER_DAMAGE),
        };
        Self {
            cave,
            party: own.party,
            member: own.member.id,
            weapon: own.weapon,
            won,
            rival: rival.map(|rival| rival.party),
            rival_member: rival.map(|rival| rival.member.id),
            rival_weapon,
            creature,
            odds,
            damage: after(own.member.damage, won),
            foe_damage: after(foe_damage, !won),
        }
    }

    /// `None` for the creature.
    pub fn winner(&self) -> Option<PartyId> {
        if self.won { Some(self.party) } else { self.rival }
    }

    /// `None` for the creature.
    pub fn loser(&self) -> Option<PartyId> {
        if self.won { self.rival } else { Some(self.party) }
    }

    pub(super) fn involves(&self, party: PartyId) -> bool {
        self.party == party || self.rival == Some(party)
    }
}
