//! Computer players. They are given the state and dice of their own, so they know no more than a watcher.

mod look_ahead;
mod planner;

use serde::{Deserialize, Serialize};

use super::{Order, PartyId, Way};
use crate::dice::Dice;
use crate::level::Level;

pub use planner::Planner;

/// One round in this many, a normal computer hesitates and stays where it is. That keeps it from
/// being read like a book, and leaves an opening for a player who pays attention.
const HESITATES_ONE_IN: usize = 10;
/// One round in this many, an easy computer takes any way at all.
const STRAYS_ONE_IN: usize = 2;
/// The last round in which a lurker leaves the troll to others.
const LAST_LURK: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Style {
    /// Makes for the code, and cuts off whoever has it.
    Hunter,
    /// Lets others brawl in the lair, and then hunts their winner.
    Lurker,
}

impl Style {
    pub fn for_party(party: PartyId) -> Self {
        if party.seat() % 2 == 1 { Self::Hunter } else { Self::Lurker }
    }

    fn last_lurk(self) -> u32 {
        if self == Self::Lurker { LAST_LURK } else { 0 }
    }
}

impl Planner<'_> {
    /// What a computer of this level and style would order.
    pub fn order(&self, level: Level, style: Style, dice: &mut Dice) -> Order {
        match level {
            Level::Easy => self.blunder(dice),
            Level::Normal => hesitate(self.planned(style, dice), dice),
            Level::Hard => self.look_ahead(dice),
        }
    }

    pub(super) fn planned(&self, style: Style, dice: &mut Dice) -> Order {
        self.order_for(self.safest_step(self.goal(style.last_lurk()), dice))
    }

    /// Follows the standing order or wanders off it, and draws a weapon only on a creature.
    fn blunder(&self, dice: &mut Dice) -> Order {
        let standing = self.standing();
        let steps = Vec::from_iter(self.steps());
        let strays = standing.way != Way::Api && dice.roll(STRAYS_ONE_IN) == 0;
        let way =
            if strays { dice.pick(&steps).map_or(Way::Stay, |it| it.way) } else { standing.way };
        match self.me.armed() {
            Some(member) if self.meets_a_creature(way) => Order::armed(way, member),
            _ => Order { way, ..standing },
        }
    }
}

fn hesitate(planned: Order, dice: &mut Dice) -> Order {
    let hesitates = planned.way != Way::Api && dice.roll(HESITATES_ONE_IN) == 0;
    Order { way: if hesitates { Way::Stay } else { planned.way }, ..planned }
}
