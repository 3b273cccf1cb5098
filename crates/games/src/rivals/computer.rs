//! Computer players. They are given the scene alone, so they know no more than a watcher.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use serde::{Deserialize, Serialize};

use super::{Choice, Order, PartyId, Scene, SeenParty, Way};
use crate::dice::Dice;
use crate::quest::{Breed, CaveId, Folk, Member};

/// One round in this many, a computer hesitates and stays where it is. That keeps it from being
/// read like a book, and leaves an opening for a player who pays attention.
const ROUNDS_TO_A_LAPSE: usize = 10;
/// The last round in which a lurker leaves the troll to others.
const LAST_LURK: u32 = 7;
/// A member with a weapon is not risked on a creature once one more loss would kill it.
const FRAIL: u8 = 6;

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
    pub(super) fn for_party(party: PartyId) -> Self {
        if party.seat() % 2 == 1 { Self::Hunter } else { Self::Lurker }
    }
}

/// `None` for a party that gives no order now.
pub(super) fn order(scene: &Scene, me: &SeenParty, style: Style, dice: &mut Dice) -> Option<Order> {
    let planned = Planner { scene, me }.order(style, dice)?;
    let hesitates = planned.way != Way::Api && dice.roll(ROUNDS_TO_A_LAPSE) == 0;
    Some(Order { way: if hesitates { Way::Stay } else { planned.way }, ..planned })
}

pub(super) struct Planner<'a> {
    pub scene: &'a Scene,
    pub me: &'a SeenParty,
}

impl Planner<'_> {
    pub(super) fn order(&self, style: Style, dice: &mut Dice) -> Option<Order> {
        let standing = self.me.standing?;
        if style == Style::Lurker && self.should_lurk() {
            return Some(Order { way: Way::Stay, ..standing });
        }
        let &Choice { way, cave, .. } = self.safest_way(self.goal(), dice)?;
        let (fighter, weapon) = if self.is_code_at_stake(way, cave) {
            (self.me.armed(), self.me.armed().is_some())
        } else if self.is_carrier() {
            (None, false)
        } else {
            (self.expendable(), false)
        };
        Some(Order { way, fighter: fighter.map_or(standing.fighter, |it| it.id), weapon })
    }

    fn is_carrier(&self) -> bool {
        self.scene.code.party == Some(self.me.id)
    }

    fn should_lurk(&self) -> bool {
        self.scene.code.creature && self.me.to_code == 1 && self.scene.round <= LAST_LURK
    }

    /// A hunter wants the first cave on the carrier's way home that it can reach in time.
    fn goal(&self) -> CaveId {
        let Some(carrier) = self.scene.carrier() else { return self.scene.code.cave };
        if self.is_carrier() {
            return carrier.door;
        }
        let chart = &self.scene.chart;
        let in_time = chart.caves().filter(|&cave| {
            let moves = chart.distance(carrier.cave, cave);
            let is_on_the_way = moves + chart.distance(cave, carrier.door) == carrier.to_door;
            moves > 0 && is_on_the_way && chart.distance(self.me.cave, cave) <= moves
        });
        let soonest = |&cave: &CaveId| (chart.distance(carrier.cave, cave), self.danger(cave));
        in_time.min_by_key(soonest).unwrap_or(carrier.door)
    }

    fn safest_way(&self, goal: CaveId, dice: &mut Dice) -> Option<&Choice> {
        if self.me.cave == goal {
            // `api` where it is open, and `stay` elsewhere.
            return self.me.ways.last();
        }
        let dangers = self.dangers_to(goal);
        let mut passages: Vec<_> =
            self.me.ways.iter().filter(|it| it.cave != self.me.cave).collect();
        dice.shuffle(&mut passages);
        passages.into_iter().min_by_key(|choice| dangers.get(&choice.cave))
    }

    /// For each cave, the least danger of entering it and going on to `goal`.
    fn dangers_to(&self, goal: CaveId) -> BTreeMap<CaveId, u32> {
        let mut dangers = BTreeMap::new();
        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((danger, cave))) = frontier.pop() {
            dangers.entry(cave).or_insert_with(|| {
                let exits = self.scene.chart.exits(cave).iter();
                frontier.extend(exits.map(|(_, to)| Reverse((danger + self.danger(to), to))));
                danger
            });
        }
        dangers
    }

    /// In tenths of a move: a troll is worth a detour of two.
    fn danger(&self, cave: CaveId) -> u32 {
        match self.scene.cave(cave).filter(|cave| cave.known).map(|_| self.breed_in(cave)) {
            Some(None) => 10,
            Some(Some(Breed::Goblin)) => 12,
            Some(Some(Breed::Orc)) => 15,
            None => 17,
            Some(Some(Breed::Troll)) => 30,
        }
    }

    fn breed_in(&self, cave: CaveId) -> Option<Breed> {
        self.scene.cave(cave)?.living().map(|creature| creature.kind)
    }

    /// Whether going to `cave` is likely to bring a fight for the code.
    fn is_code_at_stake(&self, way: Way, cave: CaveId) -> bool {
        let Scene { chart, parties, code, .. } = self.scene;
        let is_rival_within = |moves| {
            let mut rivals = parties.iter().filter(|it| it.id != self.me.id && !it.dazed);
            rivals.any(|rival| chart.distance(rival.cave, cave) <= moves)
        };
        match way {
            _ if !self.is_carrier() => {
                chart.distance(cave, code.cave) <= code.party.is_some().into()
            }
            Way::Api => is_rival_within(1),
            _ => is_rival_within(0) || self.breed_in(cave) == Some(Breed::Troll),
        }
    }

    /// Who takes a fight that does not matter, so that the dwarves stay fresh.
    fn expendable(&self) -> Option<&Member> {
        let can_be_spared = |member: &&Member| {
            member.kind != Folk::Dwarf && !(member.weapon && member.damage >= FRAIL)
        };
        self.me.living().filter(can_be_spared).min_by_key(|member| member.damage)
    }
}
