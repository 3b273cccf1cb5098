//! A game that has begun, and how each event changes it.

use std::sync::Arc;

use super::event::Entrant;
use super::{Chart, Clash, Event, Party, PartyId, Summary};
use crate::dice::Seed;
use crate::quest::{Breed, CaveId, Creature, MemberId, World};

const GUARD: Creature = Creature { kind: Breed::Troll, damage: 0, alive: true };

/// Who has the code. As one value, it can be neither lost nor doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Party(PartyId),
    Creature(CaveId),
    Floor(CaveId),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub chart: Arc<Chart>,
    pub world: World,
    pub lair: CaveId,
    pub parties: Vec<Party>,
    pub code: Holder,
    pub rounds_closed: u32,
    pub summary: Option<Summary>,
}

impl State {
    pub(super) fn new(chart: &Arc<Chart>, lair: CaveId, entrants: &[Entrant], seed: Seed) -> Self {
        let mut world = World::new(Arc::clone(&chart.labyrinth), seed);
        world.discover(lair, Some(GUARD));
        entrants.iter().for_each(|entrant| world.discover(entrant.door, None));
        let parties = PartyId::all().zip(entrants);
        Self {
            chart: Arc::clone(chart),
            world,
            lair,
            parties: parties.map(|(id, it)| Party::new(id, it.door, it.style)).collect(),
            code: Holder::Creature(lair),
            rounds_closed: 0,
            summary: None,
        }
    }

    pub(super) fn party(&self, id: PartyId) -> Option<&Party> {
        self.parties.get(id.seat())
    }

    pub(super) fn carrier(&self) -> Option<&Party> {
        if let Holder::Party(id) = self.code { self.party(id) } else { None }
    }

    pub(super) fn is_carrier(&self, id: PartyId) -> bool {
        self.code == Holder::Party(id)
    }

    pub(super) fn code_cave(&self) -> CaveId {
        match self.code {
            Holder::Party(_) => self.carrier().map_or(self.lair, |carrier| carrier.cave),
            Holder::Creature(cave) | Holder::Floor(cave) => cave,
        }
    }

    /// The living creature of a known cave.
    pub(super) fn creature(&self, cave: CaveId) -> Option<Creature> {
        self.world.visit(cave)?.living()
    }

    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Began { .. } | Event::Blocked { .. } => {}
            Event::RoundClosed { round, .. } => {
                self.rounds_closed = round;
                for party in &mut self.parties {
                    party.dazed = false;
                    // Whoever opens a round with the code has ended the one before with it.
                    if self.code == Holder::Party(party.id) {
                        party.carried += 1;
                    }
                }
            }
            Event::Moved { party, cave, .. } => self.change(party, |party| {
                party.came_from = Some(std::mem::replace(&mut party.cave, cave));
            }),
            Event::Discovered { cave, creature } => self.world.discover(cave, creature),
            Event::Clashed(clash) => self.record(clash),
            Event::CodeTaken { party, .. } => self.code = Holder::Party(party),
            Event::CodeStolen { cave, .. } => self.code = Holder::Creature(cave),
            Event::CodeDropped { cave } => self.code = Holder::Floor(cave),
            Event::MemberDied { party, member } => self.change(party, |party| {
                party.member_mut(member).into_iter().for_each(|member| member.alive = false);
            }),
            Event::CreatureDied { cave, .. } => self.change_creature(cave, |it| it.alive = false),
            Event::Dazed { party } => self.change(party, |party| party.dazed = true),
            Event::Regrouped { party, cave } => self.change(party, |party| {
                let Party { id, style, carried, wins, .. } = *party;
                *party = Party { carried, wins, ..Party::new(id, cave, style) };
            }),
            Event::Rested { party } => self.change(party, |party| {
                for member in party.members.iter_mut().filter(|member| member.alive) {
                    member.damage = member.damage.saturating_sub(1);
                }
            }),
            Event::TakenOver { party, style } => self.change(party, |it| it.style = Some(style)),
            Event::Ended { ref summary } => self.summary = Some(summary.clone()),
        }
    }

    fn record(&mut self, clash: Clash) {
        self.wound(clash.party, clash.member, clash.damage, clash.weapon);
        match clash.rival.zip(clash.rival_member) {
            Some((rival, member)) => {
                self.wound(rival, member, clash.foe_damage, clash.rival_weapon)
            }
            None => self.change_creature(clash.cave, |foe| foe.damage = clash.foe_damage),
        }
        if let Some(winner) = clash.winner() {
            self.change(winner, |party| party.wins += 1);
        }
    }

    fn wound(&mut self, party: PartyId, member: MemberId, damage: u8, drew_weapon: bool) {
        self.change(party, |party| {
            if let Some(member) = party.member_mut(member) {
                member.damage = damage;
                member.weapon &= !drew_weapon;
            }
        });
    }

    fn change(&mut self, party: PartyId, change: impl FnOnce(&mut Party)) {
        self.parties.get_mut(party.seat()).map(change);
    }

    fn change_creature(&mut self, cave: CaveId, change: impl FnOnce(&mut Creature)) {
        self.world.visit_mut(cave).and_then(|visit| visit.creature.as_mut()).map(change);
    }
}
