//! A computer's rules of thumb: where to head for, by which way, and who fights.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::dice::Dice;
use crate::quest::{Breed, CaveId, Folk, Member};
use crate::rivals::state::{Holder, State};
use crate::rivals::{Order, Party, Step, Way, order};

/// The moves that a party with no weapon goes out of its way for one.
const DETOUR: u8 = 2;

/// One party's view of a game in play.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub(in crate::rivals) state: &'a State,
    pub me: &'a Party,
}

impl Planner<'_> {
    pub(super) fn standing(&self) -> Order {
        order::standing(self.state, self.me)
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        order::steps(self.state, self.me)
    }

    pub(super) fn meets_a_creature(&self, way: Way) -> bool {
        self.steps().any(|step| step.way == way && self.state.creature(step.cave).is_some())
    }

    fn is_carrier(&self) -> bool {
        self.state.is_carrier(self.me.id)
    }

    fn moves_to(&self, cave: CaveId) -> u8 {
        self.state.chart.distance(self.me.cave, cave)
    }

    /// The cave to head for. Up to round `last_lurk`, a creature with the code is left to others.
    pub fn goal(&self, last_lurk: u32) -> CaveId {
        match self.state.carrier() {
            Some(_) if self.is_carrier() => self.goal_with_the_code(),
            Some(carrier) => match self.ambush(carrier) {
                Some(ambush) if self.me.armed().is_some() => ambush,
                ambush => self.forge_before_delivery(carrier).or(ambush).unwrap_or(carrier.door),
            },
            None => self.goal_with_no_carrier(last_lurk),
        }
    }

    fn goal_with_the_code(&self) -> CaveId {
        let door = self.me.door;
        let moves = self.moves_to(door);
        let is_cut_off =
            self.me.armed().is_none() && self.state.is_rival_within(self.me.id, door, moves + 1);
        self.forge_on_the_way(door, if is_cut_off { moves + DETOUR } else { moves }).unwrap_or(door)
    }

    fn goal_with_no_carrier(&self, last_lurk: u32) -> CaveId {
        let code = self.state.code_cave();
        let moves = self.moves_to(code);
        let is_guarded = matches!(self.state.code, Holder::Creature(_));
        let rounds_to_lurk =
            if is_guarded { last_lurk.saturating_sub(self.state.rounds_closed) as u8 } else { 0 };
        let time = match self.me.armed() {
            Some(_) => (rounds_to_lurk + 1).clamp(moves, moves + DETOUR),
            None => moves + DETOUR,
        };
        let lurks_here = rounds_to_lurk > 0 && moves == 1;
        self.forge_on_the_way(code, time).unwrap_or(if lurks_here { self.me.cave } else { code })
    }

    /// The first cave on the carrier's way home that can be reached in time.
    fn ambush(&self, carrier: &Party) -> Option<CaveId> {
        let chart = &self.state.chart;
        let way_home = chart.distance(carrier.cave, carrier.door);
        let in_time = chart.caves().filter(|&cave| {
            let moves = chart.distance(carrier.cave, cave);
            moves + chart.distance(carrier.door, cave) == way_home
                && self.moves_to(cave).max(1) <= moves
        });
        in_time.min_by_key(|&cave| (chart.distance(carrier.cave, cave), self.danger(cave)))
    }

    /// A forge to call at, and still be at the carrier's door in time to stop it.
    pub fn forge_before_delivery(&self, carrier: &Party) -> Option<CaveId> {
        let time = self.state.chart.distance(carrier.cave, carrier.door) + 1;
        self.forge_on_the_way(carrier.door, time)
    }

    /// The best forge for a party that has spent a weapon, and must be at `end` within `time` moves.
    fn forge_on_the_way(&self, end: CaveId, time: u8) -> Option<CaveId> {
        self.me.disarmed()?;
        // A party that is in a forge has to stay a round.
        let there = |forge| self.moves_to(forge).max(1);
        let in_all = |forge| there(forge) + self.state.chart.distance(forge, end);
        let in_time = self.state.forges.iter().copied().filter(|&forge| in_all(forge) <= time);
        // A short way in all counts twice as much as being armed soon.
        in_time.min_by_key(|&forge| 2 * u32::from(in_all(forge)) + u32::from(there(forge)))
    }

    /// The first step of the least dangerous route.
    pub fn safest_step(&self, goal: CaveId, dice: &mut Dice) -> Step {
        let dangers = self.dangers_to(goal);
        self.best_step(goal, dice, |cave| dangers.get(&cave).map(|rest| rest + self.danger(cave)))
    }

    /// The least dangerous first step of a shortest route, which is far quicker to find.
    pub(super) fn quickest_step(&self, goal: CaveId, dice: &mut Dice) -> Step {
        self.best_step(goal, dice, |cave| {
            (self.state.chart.distance(goal, cave), self.danger(cave))
        })
    }

    fn best_step<T: Ord>(&self, goal: CaveId, dice: &mut Dice, cost: impl Fn(CaveId) -> T) -> Step {
        let best = if self.me.cave == goal {
            // `api` where it is open, and `stay` elsewhere.
            self.steps().last()
        } else {
            let passages = self.steps().filter(|step| step.cave != self.me.cave);
            // The dice break ties.
            passages.min_by_key(|step| (cost(step.cave), dice.roll(usize::MAX)))
        };
        best.unwrap_or(Step { way: Way::Stay, cave: self.me.cave })
    }

    /// For each cave, the least danger of going on from it to `goal`, by Dijkstra's algorithm.
    fn dangers_to(&self, goal: CaveId) -> BTreeMap<CaveId, u32> {
        let mut dangers = BTreeMap::new();
        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((danger, cave))) = frontier.pop() {
            if dangers.contains_key(&cave) {
                continue;
            }
            dangers.insert(cave, danger);
            let from_beside = danger + self.danger(cave);
            for (_, beside) in self.state.chart.exits(cave).iter() {
                frontier.push(Reverse((from_beside, beside)));
            }
        }
        dangers
    }

    /// In tenths of a move: a troll is worth a detour of two.
    fn danger(&self, cave: CaveId) -> u32 {
        match self.breed_in(cave) {
            Some(Breed::Goblin) => 12,
            Some(Breed::Orc) => 15,
            Some(Breed::Troll) => 30,
            None if self.state.is_known(cave) => 10,
            None => 17,
        }
    }

    fn breed_in(&self, cave: CaveId) -> Option<Breed> {
        self.state.creature(cave).map(|creature| creature.kind)
    }

    /// Draws a weapon when the code is at stake, and spares the dwarves when it is not.
    pub(super) fn order_for(&self, step: Step) -> Order {
        let is_at_stake = self.is_code_at_stake(step);
        let fighter = match self.me.armed() {
            Some(member) if is_at_stake => return Order::armed(step.way, member),
            _ if is_at_stake || self.is_carrier() => None,
            _ => self.expendable(),
        };
        self.send(step.way, fighter)
    }

    /// Sends `fighter`, or else the strongest, with no weapon.
    pub fn send(&self, way: Way, fighter: Option<&Member>) -> Order {
        match fighter.or(self.me.strongest()) {
            Some(member) => Order::unarmed(way, member),
            None => self.standing(),
        }
    }

    /// Whether a step is likely to bring a fight for the code.
    pub fn is_code_at_stake(&self, Step { way, cave }: Step) -> bool {
        if !self.is_carrier() || way == Way::Api {
            return self.state.may_contest(self.me.id, cave);
        }
        let meets_a_troll = way != Way::Stay && self.breed_in(cave) == Some(Breed::Troll);
        meets_a_troll || self.state.is_rival_within(self.me.id, cave, 0)
    }

    /// Who takes a fight that does not matter, so that the dwarves stay fresh. No one is risked who
    /// could die with a weapon unused.
    pub fn expendable(&self) -> Option<&Member> {
        let can_be_spared =
            |member: &&Member| member.kind != Folk::Dwarf && !(member.weapon && member.is_frail());
        self.me.living().filter(can_be_spared).min_by_key(|member| member.damage)
    }
}
