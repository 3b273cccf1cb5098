//! A game that has begun, and how each event changes it.
//!
//! It has no seed, no order and no undiscovered creature, so a computer may be shown all of it.

use std::sync::Arc;

use super::event::Entrant;
use super::{Chart, Clash, Event, Party, PartyId, Summary, Way};
use crate::quest::{Breed, CaveId, Creature, Member, MemberId};

const GUARD: Creature = Creature { kind: Breed::Troll, damage: 0, alive: true };

/// Who has the code. As one value, it can be neither lost nor doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Party(PartyId),
    Creature(CaveId),
    Floor(CaveId),
}

/// What is known of a cave.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Contents {
    Unknown,
    Empty,
    Creature(Creature),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub chart: Arc<Chart>,
    /// In the chart's order.
    contents: Vec<Contents>,
    pub lair: CaveId,
    pub forges: Vec<CaveId>,
    pub parties: Vec<Party>,
    pub code: Holder,
    pub rounds_closed: u32,
    pub summary: Option<Summary>,
}

impl State {
    pub(super) fn new(
        chart: &Arc<Chart>,
        lair: CaveId,
        forges: &[CaveId],
        entrants: &[Entrant],
    ) -> Self {
        let mut state = Self {
            chart: Arc::clone(chart),
            contents: chart.caves().map(|_| Contents::Unknown).collect(),
            lair,
            forges: forges.to_vec(),
            parties: entrants.iter().copied().map(Party::new).collect(),
            code: Holder::Creature(lair),
            rounds_closed: 0,
            summary: None,
        };
        state.discover(lair, Some(GUARD));
        entrants.iter().for_each(|entrant| state.discover(entrant.door, None));
        state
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

    fn contents(&self, cave: CaveId) -> Contents {
        self.chart.place(cave).map_or(Contents::Unknown, |place| self.contents[place])
    }

    pub(super) fn is_known(&self, cave: CaveId) -> bool {
        self.contents(cave) != Contents::Unknown
    }

    /// The creature of a known cave, living or dead.
    pub(super) fn occupant(&self, cave: CaveId) -> Option<Creature> {
        if let Contents::Creature(creature) = self.contents(cave) { Some(creature) } else { None }
    }

    /// The living creature of a known cave.
    pub(super) fn creature(&self, cave: CaveId) -> Option<Creature> {
        self.occupant(cave).filter(|creature| creature.alive)
    }

    /// Whether a rival who can act this round is at most `moves` from `cave`.
    pub(super) fn is_rival_within(&self, me: PartyId, cave: CaveId, moves: u8) -> bool {
        let mut rivals = self.parties.iter().filter(|party| party.id != me && !party.dazed);
        rivals.any(|rival| self.chart.distance(rival.cave, cave) <= moves)
    }

    /// Whether going `way`, into `cave`, could bring a fight with a creature on arrival.
    pub(super) fn may_meet_a_creature(&self, way: Way, cave: CaveId) -> bool {
        matches!(way, Way::Go(_)) && (self.creature(cave).is_some() || !self.is_known(cave))
    }

    /// Whether a party that ends its move in `cave` could have to fight for the code there.
    pub(super) fn may_contest(&self, me: PartyId, cave: CaveId) -> bool {
        match self.code {
            Holder::Party(carrier) if carrier == me => self.is_rival_within(me, cave, 1),
            Holder::Party(_) => self.chart.distance(cave, self.code_cave()) <= 1,
            Holder::Creature(lair) | Holder::Floor(lair) => cave == lair,
        }
    }

    pub(super) fn discover(&mut self, cave: CaveId, creature: Option<Creature>) {
        if let Some(place) = self.chart.place(cave) {
            self.contents[place] = creature.map_or(Contents::Empty, Contents::Creature);
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Began { .. } | Event::Blocked { .. } => {}
            Event::RoundClosed { round, ref ordered, .. } => self.close_round(round, ordered),
            Event::Moved { party, cave, .. } => self.change(party, |party| {
                party.came_from = Some(party.cave);
                party.cave = cave;
            }),
            Event::Discovered { cave, creature } => self.discover(cave, creature),
            Event::Clashed(clash) => self.record(clash),
            Event::CodeTaken { party, .. } => self.pass_code(Holder::Party(party)),
            Event::CodeStolen { cave, .. } => self.pass_code(Holder::Creature(cave)),
            Event::CodeDropped { cave } => self.pass_code(Holder::Floor(cave)),
            Event::MemberDied { party, member } => {
                self.change_member(party, member, |it| it.alive = false)
            }
            Event::CreatureDied { cave, .. } => self.change_creature(cave, |it| it.alive = false),
            Event::Dazed { party } => self.change(party, |party| party.dazed = true),
            Event::Rearmed { party, member } => {
                self.change_member(party, member, |it| it.weapon = true)
            }
            Event::Regrouped { party, .. } => self.change(party, Party::regroup),
            Event::Rested { party } => self.change(party, |party| {
                for member in party.members.iter_mut().filter(|member| member.alive) {
                    member.damage = member.damage.saturating_sub(1);
                }
            }),
            Event::TakenOver { party, style } => self.change(party, |it| it.style = Some(style)),
            Event::Ended { ref summary } => {
                // A deliverer has handed the code over before the round's end.
                if summary.winner.is_some() {
                    self.credit_carrier(-1);
                }
                self.summary = Some(summary.clone());
            }
        }
    }

    fn close_round(&mut self, round: u32, ordered: &[PartyId]) {
        self.rounds_closed = round;
        self.credit_carrier(1);
        for party in &mut self.parties {
            if party.style.is_none() && !party.dazed {
                party.turns += 1;
            }
            if ordered.contains(&party.id) {
                party.orders += 1;
            }
            party.dazed = false;
        }
    }

    fn pass_code(&mut self, to: Holder) {
        self.credit_carrier(-1);
        self.code = to;
        self.credit_carrier(1);
    }

    /// No event marks the end of a round. So the round being played counts for whoever has the code,
    /// and is taken back if they part with it.
    fn credit_carrier(&mut self, rounds: i32) {
        if let Holder::Party(carrier) = self.code {
            self.change(carrier, |party| {
                party.carried = party.carried.saturating_add_signed(rounds)
            });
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
        self.change_member(party, member, |member| {
            member.damage = damage;
            if drew_weapon {
                member.weapon = false;
            }
        });
    }

    fn change_member(&mut self, party: PartyId, id: MemberId, change: impl FnOnce(&mut Member)) {
        self.change(party, |party| {
            if let Some(member) = party.member_mut(id) {
                change(member);
            }
        });
    }

    fn change(&mut self, party: PartyId, change: impl FnOnce(&mut Party)) {
        if let Some(party) = self.parties.get_mut(party.seat()) {
            change(party);
        }
    }

    fn change_creature(&mut self, cave: CaveId, change: impl FnOnce(&mut Creature)) {
        if let Some(mut creature) = self.occupant(cave) {
            change(&mut creature);
            self.discover(cave, Some(creature));
        }
    }
}
