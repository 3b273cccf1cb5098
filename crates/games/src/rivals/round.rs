//! The steps of a round: from everyone's orders to the events that follow.

use super::clash::{Fighter, Foe};
use super::state::{Holder, State};
use super::{Clash, Event, LAST_ROUND, Orders, Outcome, PartyId, Summary, Way};
use crate::dice::{Seed, Throw};
use crate::quest::{CaveId, DEADLY_DAMAGE, Direction};

/// `orders` has one for each party that is not dazed.
pub(super) fn play(state: &State, seed: Seed, orders: &Orders) -> Vec<Event> {
    let number = state.rounds_closed + 1;
    let mut lot: Vec<PartyId> = orders.keys().copied().collect();
    seed.dice(Throw::Lot { round: number }).shuffle(&mut lot);
    let state = state.clone();
    let clashes = Vec::new();
    let events = Vec::new();
    let mut round = Round { state, seed, number, orders, lot: &lot, clashes, events };

    let ways = orders.iter().map(|(&party, order)| (party, order.way)).collect();
    round.emit(Event::RoundClosed { round: number, lot: lot.clone(), ways });
    let entered = round.march();
    round.fight_creatures(entered);
    round.contest();
    if let Some(deliverer) = round.deliverer() {
        round.end(Outcome::Delivered, Some(deliverer));
    } else {
        round.recover();
        if number >= LAST_ROUND {
            round.end(Outcome::Undelivered, None);
        }
    }
    round.events
}

/// A round being worked out on a copy of the game, so that each step sees the ones before it.
struct Round<'a> {
    state: State,
    seed: Seed,
    number: u32,
    orders: &'a Orders,
    lot: &'a [PartyId],
    clashes: Vec<Clash>,
    events: Vec<Event>,
}

#[derive(Clone, Copy)]
struct Step {
    party: PartyId,
    from: CaveId,
    direction: Direction,
    to: CaveId,
}

impl Round<'_> {
    fn emit(&mut self, event: Event) {
        self.state.apply(&event);
        self.events.push(event);
    }

    /// Moves all at once, and returns the steps that were taken, in lot order.
    fn march(&mut self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.lot.iter().filter_map(|&party| self.step(party)).collect();
        if let Some(&carrier) = steps.iter().find(|step| self.state.is_carrier(step.party))
            && let Some(rival) =
                steps.iter().find(|it| (it.from, it.to) == (carrier.to, carrier.from))
        {
            self.emit(Event::Blocked { party: carrier.party, rival: rival.party });
            steps.retain(|step| step.party != carrier.party);
        }
        for &Step { party, direction, to: cave, .. } in &steps {
            self.emit(Event::Moved { party, direction, cave });
            if self.state.world.visit(cave).is_none() {
                let creature = self.state.world.roll_occupant(cave);
                self.emit(Event::Discovered { cave, creature });
            }
        }
        steps
    }

    fn step(&self, party: PartyId) -> Option<Step> {
        let Way::Go(direction) = self.orders.get(&party)?.way else { return None };
        let from = self.state.party(party)?.cave;
        Some(Step { party, from, direction, to: self.state.chart.exits(from).towards(direction)? })
    }

    fn fight_creatures(&mut self, mut entered: Vec<Step>) {
        entered.sort_by_key(|step| !self.state.is_carrier(step.party));
        for Step { party, to: cave, .. } in entered {
            if self.state.code != Holder::Creature(cave) {
                self.fight_creature(party, cave);
            }
        }
    }

    fn contest(&mut self) {
        let cave = self.state.code_cave();
        let is_challenger = |&id: &PartyId| {
            self.state.party(id).is_some_and(|party| party.cave == cave && !party.is_wiped_out())
                && !self.state.is_carrier(id)
                && self.clashes.iter().all(|clash| clash.loser() != Some(id))
        };
        let challengers: Vec<PartyId> = self.lot.iter().copied().filter(is_challenger).collect();
        let mut last_standing = None;
        for next in challengers {
            last_standing = match last_standing {
                None => Some(next),
                Some(first) => self.fight_rival(first, next, cave).filter(|&it| self.lives(it)),
            };
        }
        let Some(party) = last_standing else { return };
        match self.state.code {
            Holder::Party(carrier) => _ = self.fight_rival(party, carrier, cave),
            Holder::Creature(_) => self.fight_creature(party, cave),
            Holder::Floor(_) => self.emit(Event::CodeTaken { party, from: None }),
        }
    }

    fn deliverer(&self) -> Option<PartyId> {
        let carrier = self.state.carrier()?.id;
        if self.orders.get(&carrier)?.way == Way::Api { Some(carrier) } else { None }
    }

    fn recover(&mut self) {
        let recoveries = self.state.parties.iter().filter_map(|party| {
            if party.is_wiped_out() {
                return Some(Event::Regrouped { party: party.id, cave: party.door });
            }
            let is_at_peace =
                !self.has_fought(party.id) && self.state.creature(party.cave).is_none();
            let is_hurt = party.living().any(|member| member.damage > 0);
            if is_at_peace && is_hurt { Some(Event::Rested { party: party.id }) } else { None }
        });
        recoveries.collect::<Vec<_>>().into_iter().for_each(|event| self.emit(event));
    }

    fn end(&mut self, outcome: Outcome, winner: Option<PartyId>) {
        self.emit(Event::Ended { summary: Summary::new(&self.state, outcome, winner) });
    }

    fn fight_creature(&mut self, party: PartyId, cave: CaveId) {
        if let Some((own, creature)) = self.fighter(party).zip(self.state.creature(cave)) {
            self.fight(cave, own, Foe::Creature(creature));
        }
    }

    /// Returns the winner.
    fn fight_rival(&mut self, party: PartyId, rival: PartyId, cave: CaveId) -> Option<PartyId> {
        self.fight(cave, self.fighter(party)?, Foe::Rival(self.fighter(rival)?)).winner()
    }

    /// The member who was ordered to fight, for a party's first fight of the round, and otherwise
    /// its strongest.
    fn fighter(&self, id: PartyId) -> Option<Fighter> {
        let party = self.state.party(id)?;
        let order = if self.has_fought(id) { None } else { self.orders.get(&id) };
        let (member, weapon) = match order {
            Some(order) => (party.living().find(|it| it.id == order.fighter)?, order.weapon),
            None => (party.strongest()?, false),
        };
        Some(Fighter { party: id, member: *member, weapon })
    }

    fn fight(&mut self, cave: CaveId, own: Fighter, foe: Foe) -> Clash {
        let throw = Throw::Clash { round: self.number, earlier_fights: self.clashes.len() };
        let clash = Clash::fight(cave, own, foe, self.seed.dice(throw).roll(100) as u8);
        self.clashes.push(clash);
        self.emit(Event::Clashed(clash));
        self.pass_code(clash);
        self.bury(clash);
        self.drop_code(clash);
        // A party that is wiped out starts afresh instead.
        if let Some(party) = clash.rival.and(clash.loser()).filter(|&loser| self.lives(loser)) {
            self.emit(Event::Dazed { party });
        }
        clash
    }

    fn pass_code(&mut self, clash: Clash) {
        let cave = clash.cave;
        let from = clash.loser();
        if self.state.code != from.map_or(Holder::Creature(cave), Holder::Party) {
            return;
        }
        if let Some(party) = clash.winner() {
            self.emit(Event::CodeTaken { party, from });
        } else if let Some(creature) = clash.creature {
            self.emit(Event::CodeStolen { cave, creature, from: clash.party });
        }
    }

    fn bury(&mut self, clash: Clash) {
        if clash.damage >= DEADLY_DAMAGE {
            self.emit(Event::MemberDied { party: clash.party, member: clash.member });
        }
        if clash.foe_damage < DEADLY_DAMAGE {
            return;
        }
        if let Some((party, member)) = clash.rival.zip(clash.rival_member) {
            self.emit(Event::MemberDied { party, member });
        } else if let Some(creature) = clash.creature {
            self.emit(Event::CreatureDied { cave: clash.cave, creature });
        }
    }

    /// Finds the code a new place, if its holder has not survived the clash.
    fn drop_code(&mut self, Clash { cave, party, .. }: Clash) {
        match self.state.code {
            Holder::Party(carrier) if self.lives(carrier) => {}
            Holder::Creature(lair) if self.state.creature(lair).is_some() => {}
            Holder::Floor(_) => {}
            Holder::Creature(_) if self.lives(party) => {
                self.emit(Event::CodeTaken { party, from: None });
            }
            Holder::Party(_) | Holder::Creature(_) => self.emit(Event::CodeDropped { cave }),
        }
    }

    fn has_fought(&self, party: PartyId) -> bool {
        self.clashes.iter().any(|clash| clash.involves(party))
    }

    fn lives(&self, party: PartyId) -> bool {
        self.state.party(party).is_some_and(|party| !party.is_wiped_out())
    }
}
