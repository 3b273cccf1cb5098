//! All that a player or a watcher may know of a quest: no seed, and no cave not yet visited.

use std::sync::Arc;

use protocol::Phase;
use serde::Serialize;

use super::{
    Breed, CaveId, Creature, DEADLY_DAMAGE, Direction, Exits, Holder, Member, Move, Quest, Summary,
    Visit, WINNER_DAMAGE, odds,
};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Scene {
    #[serde(skip)]
    pub phase: Phase,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Move>,
    pub cave: Option<CaveId>,
    pub exits: Exits,
    /// The exit that leads back to the cave just left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back: Option<Direction>,
    pub party: Vec<SeenMember>,
    pub visited: Vec<Visit>,
    pub code: Option<Holder>,
    pub safe: bool,
    pub left_to_kill: Vec<Breed>,
    /// Whether losing the fight at hand would strand the quest.
    pub loss_strands: bool,
    /// Exits taken.
    pub moves: u32,
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SeenMember {
    #[serde(flatten)]
    pub member: Member,
    /// Who plays this member, in a shared Fellowship.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Arc<str>>,
    /// The chance to win the fight at hand, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<u8>,
}

impl Quest {
    pub(crate) fn scene(&self) -> Scene {
        let set_out = !self.party.is_empty();
        let foe = self.foe().filter(|_| self.phase == Phase::Fight);
        let seen = |&member: &Member| {
            let odds = foe.filter(|_| member.alive).map(|foe| odds(member.kind, foe.kind));
            SeenMember { member, player: None, odds }
        };
        Scene {
            phase: self.phase,
            options: self.options(),
            cave: set_out.then_some(self.cave),
            exits: self.world.visit(self.cave).map(|visit| visit.exits).unwrap_or_default(),
            back: self
                .came_from
                .filter(|_| self.phase == Phase::Way)
                .and_then(|cave| self.exit_to(cave)),
            party: self.party.iter().map(seen).collect(),
            visited: self.world.visited.clone(),
            code: set_out.then_some(self.code),
            safe: self.world.safe,
            left_to_kill: self.world.left_to_kill(),
            loss_strands: self.loss_strands(),
            moves: self.tally.moves,
            summary: self.summary.clone(),
        }
    }

    /// Every fight or way that would be accepted now.
    pub(crate) fn options(&self) -> Vec<Move> {
        let ways_to_fight = |&Member { id: member, weapon, .. }: &Member| {
            let armed = weapon.then_some(Move::Fight { member, weapon });
            [Move::Fight { member, weapon: false }].into_iter().chain(armed)
        };
        match self.phase {
            Phase::Fight => self.living().flat_map(ways_to_fight).collect(),
            Phase::Way => self.open_exits().map(|(way, _)| Move::Go(way)).collect(),
            _ => Vec::new(),
        }
    }

    fn loss_strands(&self) -> bool {
        // A thief that dies of its win drops the code again.
        let keeps_it = |foe: Creature| foe.damage < DEADLY_DAMAGE - WINNER_DAMAGE;
        self.phase == Phase::Fight
            && self.carrier().is_some()
            && self.foe().is_some_and(keeps_it)
            && !self.can_deliver(Holder::Cave(self.cave))
    }
}

impl Scene {
    pub(crate) fn visit(&self, cave: CaveId) -> Option<&Visit> {
        self.visited.iter().rfind(|visit| visit.cave == cave)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.party.iter().map(|seen| &seen.member)
    }

    pub(crate) fn has_code(&self) -> bool {
        matches!(self.code, Some(Holder::Member(_)))
    }

    /// The creature that must be fought now.
    pub(crate) fn foe(&self) -> Option<Creature> {
        self.visit(self.cave?)?.living().filter(|_| self.phase == Phase::Fight)
    }

    /// A member's chance in the fight at hand, in percent.
    pub(crate) fn odds(&self, member: &Member) -> Option<u8> {
        self.foe().filter(|_| member.alive).map(|foe| odds(member.kind, foe.kind))
    }
}
