//! The hard computer: it tries each order in games that it imagines, and gives the one that wins most.
//!
//! An imagined game has dice of its own, which also fill its unknown caves.

use super::{Planner, Style, hesitate};
use crate::dice::{Dice, Seed, Throw};
use crate::rivals::state::State;
use crate::rivals::{Aim, Order, Orders, Step, round};

/// What a round may cost. An imagined game costs one for each party, and all but one of the parties
/// may be hard computers.
const WORK_OF_A_ROUND: usize = 600;
/// The wins that a normal computer's order starts with. Few playouts are mostly luck, and that alone
/// should not overrule it.
const HEAD_START: u32 = 2;

impl Planner<'_> {
    /// The worse half of the orders drop out at each stage, so most playouts go to the close ones.
    pub(super) fn look_ahead(&self, dice: &mut Dice) -> Order {
        let planned = self.planned(Style::for_party(self.me.id), dice);
        let mut tallies = vec![(planned, HEAD_START)];
        tallies.extend(self.options().into_iter().filter(|&it| it != planned).map(|it| (it, 0)));
        let stages = tallies.len().next_power_of_two().ilog2().max(1) as usize;
        let parties = self.state.parties.len();
        let playouts = WORK_OF_A_ROUND / (parties * (parties - 1)).max(1) / stages;
        while tallies.len() > 1 {
            // Every order meets the same dice, so that luck does not decide which looks better.
            for _ in 0..(playouts / tallies.len()).max(1) {
                let seed = dice.seed();
                for (order, wins) in &mut tallies {
                    *wins += u32::from(self.wins_with(*order, seed));
                }
            }
            tallies.sort_by(|(_, wins), (_, other)| other.cmp(wins));
            tallies.truncate(tallies.len().div_ceil(2));
        }
        tallies.first().map_or(planned, |&(order, _)| order)
    }

    /// The orders that are worth trying. The standing way comes first, and so wins a tie.
    pub fn options(&self) -> Vec<Order> {
        let standing = self.standing().way;
        let mut options = Vec::from_iter(self.steps().flat_map(|step| self.options_for(step)));
        options.sort_by_key(|order| order.way != standing);
        options
    }

    fn options_for(&self, Step { way, cave }: Step) -> Vec<Order> {
        let state = self.state;
        let may_contest = state.may_contest(self.me.id, cave);
        let may_meet_a_creature = state.may_meet_a_creature(way, cave);
        let mut options = vec![self.send(way, None)];
        if may_contest && let Some(member) = self.me.best_wielder() {
            options.push(Order { aim: Some(Aim::Code), ..Order::armed(way, member) });
        }
        if may_meet_a_creature && state.is_carrier(self.me.id) {
            options.extend(self.me.best_wielder().map(|member| Order::armed(way, member)));
        } else if may_meet_a_creature && !may_contest {
            options = vec![self.send(way, self.expendable())];
        }
        options
    }

    /// Whether this party wins one imagined game that opens with `first`.
    pub fn wins_with(&self, first: Order, seed: Seed) -> bool {
        let mut state = self.state.clone();
        let mut dice = seed.dice(Throw::Playout);
        while state.summary.is_none() {
            let mut orders = self.imagine_orders(&state, &mut dice);
            if state.rounds_closed == self.state.rounds_closed {
                orders.insert(self.me.id, first);
            }
            round::play(&mut state, seed, &orders, Vec::new());
        }
        state.summary.is_some_and(|summary| summary.winner == Some(self.me.id))
    }

    /// Everyone plays much as a normal computer does, and this party never hesitates.
    fn imagine_orders(&self, state: &State, dice: &mut Dice) -> Orders {
        let mut orders = Orders::new();
        for me in state.parties.iter().filter(|party| !party.dazed) {
            let planner = Planner { state, me };
            let goal = planner.goal(Style::for_party(me.id).last_lurk());
            let order = planner.order_for(planner.quickest_step(goal, dice));
            orders.insert(me.id, if me.id == self.me.id { order } else { hesitate(order, dice) });
        }
        orders
    }
}
