//! The steps of a round: from everyone's orders to the events that follow.

use super::clash::{Fighter, Foe};
use super::state::{Holder, State};
use super::{Aim, Clash, Event, LAST_ROUND, Orders, Outcome, Party, PartyId, Summary, Way};
use crate::dice::{Seed, Throw};
use crate::quest::{CaveId, Creature, DEADLY_DAMAGE, Direction};

const USUAL_EVENTS: usize = 16;

/// Plays a round on `state`. `orders` has one for each party that is not dazed, and `ordered` names
/// the parties whose own players gave them.
pub(super) fn play(
    state: &mut State,
    seed: Seed,
    orders: &Orders,
    ordered: Vec<PartyId>,
) -> Vec<Event> {
    let number = state.rounds_closed + 1;
    let mut lot: Vec<PartyId> = orders.keys().copied().collect();
    seed.dice(Throw::Lot { round: number }).shuffle(&mut lot);
    let mut round = Round {
        state,
        seed,
        number,
        unused: orders.clone(),
        orders,
        lot: &lot,
        clashes: Vec::new(),
        events: Vec::with_capacity(USUAL_EVENTS),
    };

    let ways = orders.iter().map(|(&party, order)| (party, order.way)).collect();
    round.emit(Event::RoundClosed { round: number, lot: lot.clone(), ways, ordered });
    let entered = round.move_all();
    round.fight_creatures(entered);
    round.contest();
    if let Some(deliverer) = round.deliverer() {
        round.end(Outcome::Delivered, Some(deliverer));
    } else {
        round.rearm();
        round.recover();
        if number >= LAST_ROUND {
            round.end(Outcome::Undelivered, None);
        }
    }
    round.events
}

/// A round being worked out. Each event is applied at once, so each step sees the ones before it.
struct Round<'a> {
    state: &'a mut State,
    seed: Seed,
    number: u32,
    orders: &'a Orders,
    /// The orders whose fighter has yet to step forward.
    unused: Orders,
    /// The parties that act, in the order that was drawn for this round.
    lot: &'a [PartyId],
    clashes: Vec<Clash>,
    events: Vec<Event>,
}

#[derive(Clone, Copy)]
struct March {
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

    /// Moves all at once, and returns those who got through, in lot order.
    fn move_all(&mut self) -> Vec<March> {
        let mut marches: Vec<March> =
            self.lot.iter().filter_map(|&party| self.march(party)).collect();
        // A rival who comes the other way along the carrier's passage blocks it.
        if let Some(&carrier) = marches.iter().find(|march| self.state.is_carrier(march.party))
            && let Some(rival) =
                marches.iter().find(|it| (it.from, it.to) == (carrier.to, carrier.from))
        {
            self.emit(Event::Blocked { party: carrier.party, rival: rival.party });
            marches.retain(|march| march.party != carrier.party);
        }
        for &March { party, direction, to: cave, .. } in &marches {
            self.emit(Event::Moved { party, direction, cave });
            if !self.state.is_known(cave) {
                self.emit(Event::Discovered { cave, creature: Creature::roll(self.seed, cave) });
            }
        }
        marches
    }

    fn march(&self, party: PartyId) -> Option<March> {
        let Way::Go(direction) = self.orders.get(&party)?.way else { return None };
        let from = self.state.party(party)?.cave;
        Some(March { party, from, direction, to: self.state.chart.exits(from).towards(direction)? })
    }

    fn fight_creatures(&mut self, mut entered: Vec<March>) {
        // The carrier goes first, and the rest stay in lot order.
        entered.sort_by_key(|march| !self.state.is_carrier(march.party));
        for March { party, to: cave, .. } in entered {
            if self.state.code != Holder::Creature(cave) {
                self.fight_creature(party, cave);
            }
        }
    }

    /// The challengers in the code's cave fight in lot order, and the last meets its holder.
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

    /// A party that began the round dazed has no order, and gets nothing.
    fn rearm(&mut self) {
        for &id in self.orders.keys() {
            if let Some(party) = self.state.party(id)
                && self.state.forges.contains(&party.cave)
                && let Some(member) = party.disarmed()
            {
                self.emit(Event::Rearmed { party: id, member: member.id });
            }
        }
    }

    fn recover(&mut self) {
        let parties = self.state.parties.iter();
        for event in Vec::from_iter(parties.filter_map(|party| self.recovery(party))) {
            self.emit(event);
        }
    }

    fn recovery(&self, party: &Party) -> Option<Event> {
        if party.is_wiped_out() {
            return Some(Event::Regrouped { party: party.id, cave: party.door });
        }
        let is_at_peace = !self.has_fought(party.id) && self.state.creature(party.cave).is_none();
        let is_hurt = party.living().any(|member| member.damage > 0);
        if is_at_peace && is_hurt { Some(Event::Rested { party: party.id }) } else { None }
    }

    fn end(&mut self, outcome: Outcome, winner: Option<PartyId>) {
        self.emit(Event::Ended { summary: Summary::new(self.state, outcome, winner) });
    }

    fn fight_creature(&mut self, party: PartyId, cave: CaveId) {
        let Some(creature) = self.state.creature(cave) else { return };
        let has_code = self.state.code == Holder::Creature(cave);
        let is_meant = |aim| aim == Aim::Creature(creature.kind) || (aim == Aim::Code && has_code);
        if let Some(own) = self.step_forward(party, is_meant) {
            self.fight(cave, own, Foe::Creature(creature));
        }
    }

    /// Returns the winner.
    fn fight_rival(&mut self, party: PartyId, rival: PartyId, cave: CaveId) -> Option<PartyId> {
        let means = |foe| move |aim| aim == Aim::Code || aim == Aim::Rival(foe);
        let own = self.step_forward(party, means(rival))?;
        let foe = self.step_forward(rival, means(party))?;
        self.fight(cave, own, Foe::Rival(foe)).winner()
    }

    /// An order's fighter takes one fight: the first, or the first that its aim means. The strongest
    /// takes any other, unarmed.
    fn step_forward(&mut self, id: PartyId, is_meant: impl Fn(Aim) -> bool) -> Option<Fighter> {
        let party = self.state.party(id)?;
        if let Some(&order) = self.unused.get(&id)
            && order.aim.is_none_or(is_meant)
            && let Some(&member) = party.living().find(|member| member.id == order.fighter)
        {
            self.unused.remove(&id);
            return Some(Fighter { party: id, member, weapon: order.weapon });
        }
        Some(Fighter { party: id, member: *party.strongest()?, weapon: false })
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
        if clash.rival.is_some()
            && let Some(loser) = clash.loser()
            && self.lives(loser)
        {
            self.emit(Event::Dazed { party: loser });
        }
        clash
    }

    fn pass_code(&mut self, clash: Clash) {
        let cave = clash.cave;
        let from = clash.loser();
        let loser = from.map_or(Holder::Creature(cave), Holder::Party);
        if self.state.code != loser {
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
