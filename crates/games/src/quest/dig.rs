//! Caves on a grid while they are being dug, and the labyrinth that they become.

use std::collections::{HashMap, VecDeque};

use super::{Direction, Labyrinth, MOUNT_API, Spot};
use crate::dice::Dice;

/// Digging goes on from one of the newest walls, which makes winding tunnels and not one hall.
const FRESH_WALLS: usize = 8;
/// One wall in this many between two caves is broken through.
const BREAKS_THROUGH_ONE_IN: usize = 3;

/// Caves are known here by the order they were dug in.
#[derive(Default)]
pub(super) struct Dig {
    caves: Vec<Dug>,
    by_spot: HashMap<Spot, usize>,
}

struct Dug {
    spot: Spot,
    passages: [Option<usize>; 4],
}

impl Dig {
    pub(super) fn len(&self) -> usize {
        self.caves.len()
    }

    pub(super) fn spot(&self, cave: usize) -> Spot {
        self.caves[cave].spot
    }

    pub(super) fn is_rock(&self, from: usize, way: Direction) -> bool {
        !self.by_spot.contains_key(&self.spot(from).beyond(way))
    }

    pub(super) fn hollow(&mut self, spot: Spot) -> usize {
        let cave = self.len();
        self.caves.push(Dug { spot, passages: [None; 4] });
        self.by_spot.insert(spot, cave);
        cave
    }

    /// A passage with no twin that leads back.
    pub(super) fn lead(&mut self, from: usize, way: Direction, to: usize) {
        self.caves[from].passages[way as usize] = Some(to);
    }

    pub(super) fn join(&mut self, from: usize, way: Direction, to: usize) {
        self.lead(from, way, to);
        self.lead(to, way.opposite(), from);
    }

    /// Digs two-way tunnels out from `first` and the caves after it, until there are `total` caves.
    /// No passage is made to a cave before `first`.
    pub(super) fn spread(&mut self, first: usize, total: usize, dice: &mut Dice) {
        let walls_of = |cave| Direction::ALL.map(|way| (cave, way));
        let mut walls: Vec<_> = (first..self.len()).flat_map(walls_of).collect();
        while self.len() < total && !walls.is_empty() {
            let age = dice.roll(walls.len().min(FRESH_WALLS));
            let (from, way) = walls.remove(walls.len() - 1 - age);
            let spot = self.spot(from).beyond(way);
            let to = match self.by_spot.get(&spot) {
                None => {
                    walls.extend(walls_of(self.len()));
                    self.hollow(spot)
                }
                // Each wall is listed from both sides, and gets one roll.
                Some(&older)
                    if (first..from).contains(&older) && dice.roll(BREAKS_THROUGH_ONE_IN) == 0 =>
                {
                    older
                }
                Some(_) => continue,
            };
            self.join(from, way, to);
        }
    }

    pub(super) fn nearest_first(&self, from: usize) -> Vec<usize> {
        let mut seen = vec![false; self.len()];
        let mut queue = VecDeque::from([from]);
        let mut order = Vec::new();
        while let Some(cave) = queue.pop_front() {
            if !seen[cave] {
                seen[cave] = true;
                order.push(cave);
                queue.extend(self.caves[cave].passages.iter().flatten());
            }
        }
        order
    }

    /// Numbers the caves, and sets Mount Api behind the outer wall that is farthest from `far_from`.
    pub(super) fn finish(
        &self,
        start: usize,
        far_from: usize,
        dice: &mut Dice,
    ) -> Result<Labyrinth, &'static str> {
        let outer_wall = |cave| {
            Direction::ALL.into_iter().find(|&way| self.is_rock(cave, way)).map(|way| (cave, way))
        };
        let gate = self.nearest_first(far_from).into_iter().rev().find_map(outer_wall);
        let ids = shuffled_ids(self.len(), start, dice);
        let row = |cave: usize| {
            let [north, east, south, west] =
                Direction::ALL.map(|way| match self.caves[cave].passages[way as usize] {
                    Some(to) => ids[to],
                    None if gate == Some((cave, way)) => MOUNT_API.0,
                    None => 0,
                });
            [ids[cave], north, east, south, west]
        };
        let mut rows: Vec<_> = (0..self.len()).map(row).collect();
        rows.sort_unstable();
        Labyrinth::try_from(rows)
    }
}

/// The start is cave 1. The rest are shuffled, so that no number hints at the way to Mount Api.
fn shuffled_ids(caves: usize, start: usize, dice: &mut Dice) -> Vec<u64> {
    let mut ids: Vec<u64> = (2..).filter(|&id| id != MOUNT_API.0).take(caves - 1).collect();
    dice.shuffle(&mut ids);
    ids.insert(start, 1);
    ids
}
