//! A quest as it stands, and how each event changes it.

use std::sync::Arc;

use protocol::Phase;

use super::{CaveId, Creature, Event, Fight, Labyrinth, Member, MemberId, Summary, World};
use crate::dice::Seed;

/// Where the code is: with a member, or in a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Member(MemberId),
    Cave(CaveId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quest {
    pub(super) world: World,
    pub(super) party: Vec<Member>,
    pub(super) cave: CaveId,
    /// The cave that the last move left.
    pub(super) came_from: Option<CaveId>,
    pub(super) code: Holder,
    pub(super) phase: Phase,
    pub(super) tally: Tally,
    pub(super) summary: Option<Summary>,
    pub(super) helped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub moves: u32,
    pub changes: u32,
    pub fights: u32,
    pub wins: u32,
}

impl Quest {
    pub fn new(labyrinth: Arc<Labyrinth>, seed: Seed) -> Self {
        Self {
            cave: labyrinth.first().id,
            world: World::new(labyrinth, seed),
            came_from: None,
            party: Vec::new(),
            code: Holder::Member(MemberId::HOBBIT),
            phase: Phase::Party,
            tally: Tally::default(),
            summary: None,
            helped: false,
        }
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &Member> + Clone {
        self.party.iter().filter(|member| member.alive)
    }

    pub(super) fn carrier(&self) -> Option<MemberId> {
        match self.code {
            Holder::Member(member) => Some(member),
            Holder::Cave(_) => None,
        }
    }

    /// The living creature in the Fellowship's cave.
    pub(super) fn foe(&self) -> Option<Creature> {
        self.world.visit(self.cave)?.living()
    }

    pub(super) fn change(&mut self, event: &Event) {
        match *event {
            Event::SetOut { ref party } => {
                self.party = party.iter().copied().map(Member::new).collect();
            }
            Event::Moved { .. } => {
                self.came_from = Some(self.cave);
                self.tally.moves += 1;
            }
            Event::Entered { cave, first, creature, fight } => {
                if first {
                    self.world.discover(cave, creature);
                }
                self.cave = cave;
                self.phase = if fight { Phase::Fight } else { Phase::Way };
            }
            Event::Rested { ref healed } => {
                for member in self.party.iter_mut().filter(|member| healed.contains(&member.id)) {
                    member.damage = member.damage.saturating_sub(1);
                }
            }
            Event::Fought(fight) => self.record(fight),
            Event::CodeStolen { cave, .. } => self.hand_over(Holder::Cave(cave)),
            Event::CodeWon { member } | Event::CodePickedUp { member } => {
                self.hand_over(Holder::Member(member));
            }
            Event::CodeDropped { cave } => self.code = Holder::Cave(cave),
            Event::MemberDied { member } => {
                if let Some(member) = self.member_mut(member) {
                    member.alive = false;
                }
            }
            Event::CreatureDied { cave, .. } => {
                if let Some(creature) = self.world.visit_mut(cave).and_then(|v| v.creature.as_mut())
                {
                    creature.alive = false;
                }
            }
            Event::TurnedSafe => self.world.safe = true,
            Event::Hinted => self.helped = true,
            Event::Ended { ref summary } => {
                self.summary = Some(summary.clone());
                self.phase = Phase::Over;
            }
        }
    }

    fn record(&mut self, fight: Fight) {
        if let Some(member) = self.member_mut(fight.member) {
            member.damage = fight.member_damage;
            if fight.weapon {
                member.weapon = false;
            }
        }
        if let Some(visit) = self.world.visit_mut(fight.cave) {
            visit.fights += 1;
            visit.creature =
                visit.creature.map(|c| Creature { damage: fight.creature_damage, ..c });
        }
        self.tally.fights += 1;
        if fight.won {
            self.tally.wins += 1;
        }
        self.phase = Phase::Way;
    }

    fn hand_over(&mut self, to: Holder) {
        self.code = to;
        self.tally.changes += 1;
    }

    fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.party.iter_mut().find(|member| member.id == id)
    }
}
