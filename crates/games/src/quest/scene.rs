//! All that a player or a watcher may know of a quest: no seed, and no cave not yet visited.

use std::sync::Arc;

use protocol::Phase;

use super::{
    Breed, CaveId, Creature, DEADLY_DAMAGE, Direction, Exits, Holder, Member, Move, Quest, Summary,
    Visit, WINNER_DAMAGE, odds,
};
use crate::game::{Game, Occupant};

#[derive(Clone, Debug)]
pub struct Scene {
    pub phase: Phase,
    pub options: Vec<Move>,
    pub cave: Option<CaveId>,
    pub exits: Exits,
    /// The exit that leads back to the cave just left.
    pub back: Option<Direction>,
    /// The way that `go` takes.
    pub onward: Option<Direction>,
    pub party: Vec<SeenMember>,
    pub visited: Vec<Visit>,
    pub code: Option<Holder>,
    pub safe: bool,
    pub left_to_kill: Vec<Breed>,
    /// Whether losing the fight at hand would strand the quest.
    pub loss_strands: bool,
    /// Whether a passage south or east may be one-way, and one north or west cannot be.
    pub runs_downhill: bool,
    /// Exits taken.
    pub moves: u32,
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug)]
pub struct SeenMember {
    pub member: Member,
    /// Who plays this member, in a shared Fellowship.
    pub player: Option<Arc<str>>,
    /// The chance to win the fight at hand, in percent.
    pub odds: Option<u8>,
}

impl Quest {
    pub(super) fn visible(&self, players: &[Occupant]) -> Scene {
        let has_set_out = !self.party.is_empty();
        let foe = if self.phase == Phase::Fight { self.foe() } else { None };
        let seen = |(seat, &member): (usize, &Member)| {
            // A finished quest names everyone who played in it.
            let player = players
                .get(seat)
                .filter(|player| self.phase == Phase::Over || !player.has_resigned);
            let foe = if member.alive { foe } else { None };
            SeenMember {
                member,
                player: player.map(|player| Arc::clone(&player.name)),
                odds: foe.map(|foe| odds(member.kind, foe.kind)),
            }
        };
        let back = match self.came_from {
            Some(cave) if self.phase == Phase::Way => self.exit_to(cave),
            _ => None,
        };
        Scene {
            phase: self.phase,
            options: self.legal_moves(),
            cave: if has_set_out { Some(self.cave) } else { None },
            exits: self.world.visit(self.cave).map(|visit| visit.exits).unwrap_or_default(),
            back,
            onward: self.onward(),
            party: self.party.iter().enumerate().map(seen).collect(),
            visited: self.world.visited.clone(),
            code: if has_set_out { Some(self.code) } else { None },
            safe: self.world.safe,
            left_to_kill: self.world.left_to_kill(),
            loss_strands: self.loss_strands(),
            runs_downhill: self.world.labyrinth.runs_downhill(),
            moves: self.tally.moves,
            summary: self.summary.clone(),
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
    pub fn visit(&self, cave: CaveId) -> Option<&Visit> {
        self.visited.iter().rfind(|visit| visit.cave == cave)
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.party.iter().map(|seen| &seen.member)
    }

    pub fn has_code(&self) -> bool {
        matches!(self.code, Some(Holder::Member(_)))
    }

    /// Whether it is worth going a longer way, to keep off a passage that may be one-way.
    pub fn fears_a_drop(&self) -> bool {
        self.runs_downhill && !(self.safe && self.has_code())
    }

    /// The creature that must be fought now.
    pub fn foe(&self) -> Option<Creature> {
        if self.phase == Phase::Fight { self.visit(self.cave?)?.living() } else { None }
    }
}
