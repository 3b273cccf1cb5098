//! Digs new labyrinths on a grid. Every passage is two-way, so none of them has a warning.

use std::collections::{HashMap, VecDeque};

use super::{Direction, Labyrinth, MOST_CAVES, MOUNT_API, Spot};
use crate::games::dice::{Dice, Seed, Throw};

/// The smallest loop on a grid.
pub(crate) const FEWEST_GENERATED_CAVES: usize = 4;
/// Digging goes on from one of the newest walls, which makes winding tunnels and not one hall.
const FRESH_WALLS: usize = 8;
/// One wall in this many between two caves is broken through.
const WALLS_TO_A_LOOP: usize = 3;

pub(crate) fn generate(caves: usize, seed: Seed) -> Result<Labyrinth, &'static str> {
    if !(FEWEST_GENERATED_CAVES..=MOST_CAVES).contains(&caves) {
        return Err("a generated labyrinth has 4 to 10,000 caves");
    }
    let mut dice = seed.dice(Throw::NewLabyrinth);
    let dig = Dig::new(caves, &mut dice);
    let start = dig.nearest_first(0).pop().unwrap_or_default();
    let gate = dig.nearest_first(start).into_iter().rev().find_map(|cave| dig.outer_wall(cave));
    let ids = shuffled_ids(caves, start, &mut dice);

    let mut rows: Vec<[u64; 5]> = (0..caves)
        .map(|cave| {
            let [north, east, south, west] =
                Direction::ALL.map(|way| match dig.caves[cave].passages[way as usize] {
                    Some(to) => ids[to],
                    None if gate == Some((cave, way)) => MOUNT_API.0,
                    None => 0,
                });
            [ids[cave], north, east, south, west]
        })
        .collect();
    rows.sort_unstable();
    Labyrinth::try_from(rows)
}

/// The start is cave 1. The rest are shuffled, so that no number hints at the way to Mount Api.
fn shuffled_ids(caves: usize, start: usize, dice: &mut Dice) -> Vec<u64> {
    let mut ids: Vec<u64> = (2..).filter(|&id| id != MOUNT_API.0).take(caves - 1).collect();
    dice.shuffle(&mut ids);
    ids.insert(start, 1);
    ids
}

/// Caves are known here by the order they were dug in.
#[derive(Default)]
struct Dig {
    caves: Vec<Dug>,
    by_spot: HashMap<Spot, usize>,
    /// The walls not yet tried, oldest first.
    walls: Vec<(usize, Direction)>,
}

struct Dug {
    spot: Spot,
    passages: [Option<usize>; 4],
}

impl Dig {
    fn new(caves: usize, dice: &mut Dice) -> Self {
        let mut dig = Self::default();
        // A ring comes first, so that there is a loop whatever the dice say.
        let ring = [(0, 0), (0, -1), (1, -1), (1, 0)].map(|(x, y)| dig.hollow(Spot { x, y }));
        for (place, way) in Direction::ALL.into_iter().enumerate() {
            dig.join(ring[place], way, ring[(place + 1) % ring.len()]);
        }
        while dig.caves.len() < caves && !dig.walls.is_empty() {
            let age = dice.roll(dig.walls.len().min(FRESH_WALLS));
            let (from, way) = dig.walls.remove(dig.walls.len() - 1 - age);
            let spot = dig.caves[from].spot.beyond(way);
            let to = match dig.by_spot.get(&spot) {
                None => dig.hollow(spot),
                // Each wall is listed from both sides, and gets one roll.
                Some(&older) if older < from && dice.roll(WALLS_TO_A_LOOP) == 0 => older,
                Some(_) => continue,
            };
            dig.join(from, way, to);
        }
        dig
    }

    fn hollow(&mut self, spot: Spot) -> usize {
        let cave = self.caves.len();
        self.caves.push(Dug { spot, passages: [None; 4] });
        self.by_spot.insert(spot, cave);
        self.walls.extend(Direction::ALL.map(|way| (cave, way)));
        cave
    }

    fn join(&mut self, from: usize, way: Direction, to: usize) {
        let back = (way as usize + 2) % Direction::ALL.len();
        self.caves[from].passages[way as usize] = Some(to);
        self.caves[to].passages[back] = Some(from);
    }

    /// A wall with no cave behind it, where Mount Api can stand.
    fn outer_wall(&self, cave: usize) -> Option<(usize, Direction)> {
        let is_free =
            |&way: &Direction| !self.by_spot.contains_key(&self.caves[cave].spot.beyond(way));
        Direction::ALL.into_iter().find(is_free).map(|way| (cave, way))
    }

    fn nearest_first(&self, from: usize) -> Vec<usize> {
        let mut seen = vec![false; self.caves.len()];
        let (mut queue, mut order) = (VecDeque::from([from]), Vec::new());
        while let Some(cave) = queue.pop_front() {
            if !std::mem::replace(&mut seen[cave], true) {
                order.push(cave);
                queue.extend(self.caves[cave].passages.iter().flatten());
            }
        }
        order
    }
}
