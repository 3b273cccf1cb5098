//! A labyrinth as Rivals uses it: small, with two-way passages, and every distance worked out.

use std::collections::{BTreeMap, HashMap, HashSet};

use petgraph::algo::dijkstra;
use petgraph::graph::DiGraph;
use serde::{Deserialize, Serialize, Serializer};

use crate::quest::{CaveId, Direction, Exits, Labyrinth, MOUNT_API, Spot};

const MAX_CAVES: usize = 60;
const UNREACHED: u8 = u8::MAX;

/// Why Rivals cannot be played in a labyrinth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsuitable {
    #[error("it has more than {MAX_CAVES} caves")]
    TooLarge,
    #[error("a passage of {0} leads to itself")]
    Loop(CaveId),
    #[error("the passage from {0} to {1} has no twin that leads back")]
    OneWay(CaveId, CaveId),
    #[error("{0} cannot be reached")]
    CutOff(CaveId),
    #[error("it has no room for {doors} doors that are {reach} moves from a lair and {gap} apart")]
    Cramped { doors: usize, reach: u8, gap: u8 },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Labyrinth")]
pub struct Chart {
    /// In rising id, and with a wall for each exit to Mount Api.
    labyrinth: Labyrinth,
    /// From each cave to each, in the labyrinth's order.
    distances: Vec<Vec<u8>>,
    /// Empty when the passages fit no grid.
    spots: BTreeMap<CaveId, Spot>,
}

impl Chart {
    pub fn new(labyrinth: &Labyrinth) -> Result<Self, Unsuitable> {
        if labyrinth.caves().len() > MAX_CAVES {
            return Err(Unsuitable::TooLarge);
        }
        let labyrinth = labyrinth.edited(|rows| {
            for exit in rows.as_flattened_mut().iter_mut().filter(|id| **id == MOUNT_API.0) {
                *exit = 0;
            }
            rows.sort_unstable();
        });
        check_passages(&labyrinth)?;

        let spots = fit_to_grid(&labyrinth).unwrap_or_default();
        let mut chart = Self { labyrinth, distances: Vec::new(), spots };
        chart.distances = chart.measure();
        Ok(chart)
    }

    /// In rising id.
    pub fn caves(&self) -> impl Iterator<Item = CaveId> + Clone {
        self.labyrinth.caves().iter().map(|cave| cave.id)
    }

    pub fn rows(&self) -> impl Iterator<Item = [u64; 5]> {
        self.labyrinth.rows()
    }

    pub fn exits(&self, cave: CaveId) -> Exits {
        self.place(cave).map(|place| self.labyrinth.caves()[place].exits).unwrap_or_default()
    }

    pub fn distance(&self, from: CaveId, to: CaveId) -> u8 {
        let places = self.place(from).zip(self.place(to));
        places.map_or(UNREACHED, |(from, to)| self.distances[from][to])
    }

    /// The first step of a shortest route, or `None` on arrival. Ties go clockwise from north.
    pub fn step(&self, from: CaveId, to: CaveId) -> Option<Direction> {
        let is_nearer = |&(_, next): &_| self.distance(next, to) < self.distance(from, to);
        self.exits(from).iter().find(is_nearer).map(|(direction, _)| direction)
    }

    pub(super) fn spot(&self, cave: CaveId) -> Option<Spot> {
        self.spots.get(&cave).copied()
    }

    /// The grid's width and height in caves, if the passages fit one.
    pub fn size(&self) -> Option<(usize, usize)> {
        let span = |axis: fn(&Spot) -> i32| Some(self.spots.values().map(axis).max()? as usize + 1);
        span(|spot| spot.x).zip(span(|spot| spot.y))
    }

    /// The same caves, with a passage between every two that touch. `None` if they fit no grid.
    pub(super) fn with_open_walls(&self) -> Option<Self> {
        let cave_at: HashMap<Spot, CaveId> = self.spots.iter().map(|(&id, &at)| (at, id)).collect();
        let row = |(cave, spot): (&CaveId, &Spot)| {
            let [north, east, south, west] =
                Direction::ALL.map(|way| cave_at.get(&spot.beyond(way)).map_or(0, |to| to.0));
            [cave.0, north, east, south, west]
        };
        Self::new(&Vec::from_iter(self.spots.iter().map(row)).try_into().ok()?).ok()
    }

    /// A cave's index among [`Self::caves`].
    pub(super) fn place(&self, cave: CaveId) -> Option<usize> {
        let caves = self.labyrinth.caves();
        // Ids mostly count up from 1, and a computer that looks ahead does little but ask this.
        let guess = (cave.0 as usize).wrapping_sub(1);
        if caves.get(guess).is_some_and(|there| there.id == cave) {
            return Some(guess);
        }
        caves.binary_search_by_key(&cave, |cave| cave.id).ok()
    }

    /// From each cave to each, in moves.
    fn measure(&self) -> Vec<Vec<u8>> {
        let mut passages = DiGraph::<(), ()>::new();
        let nodes: Vec<_> = self.caves().map(|_| passages.add_node(())).collect();
        for (cave, &from) in self.caves().zip(&nodes) {
            let beyond = self.exits(cave).iter().filter_map(|(_, to)| self.place(to));
            passages.extend_with_edges(beyond.map(|to| (from, nodes[to])));
        }
        let from = |&start| {
            let found = dijkstra(&passages, start, None, |_| 1);
            nodes.iter().map(|node| found.get(node).copied().unwrap_or(UNREACHED)).collect()
        };
        nodes.iter().map(from).collect()
    }
}

fn check_passages(labyrinth: &Labyrinth) -> Result<(), Unsuitable> {
    for cave in labyrinth.caves() {
        for (_, to) in cave.exits.iter() {
            if to == cave.id {
                return Err(Unsuitable::Loop(to));
            }
            if !labyrinth.has_passage(to, cave.id) {
                return Err(Unsuitable::OneWay(cave.id, to));
            }
        }
    }
    match labyrinth.caves().iter().find(|cave| !cave.reachable) {
        Some(cave) => Err(Unsuitable::CutOff(cave.id)),
        None => Ok(()),
    }
}

/// Each cave's spot, counted from 0. `None` when a cave claims two, or two caves claim one.
fn fit_to_grid(labyrinth: &Labyrinth) -> Option<BTreeMap<CaveId, Spot>> {
    let mut spots = BTreeMap::new();
    let mut taken = HashSet::new();
    let mut claims = vec![(labyrinth.first().id, Spot::default())];
    while let Some((cave, spot)) = claims.pop() {
        match spots.insert(cave, spot) {
            Some(earlier) if earlier == spot => {}
            None if taken.insert(spot) => {
                claims.extend(labyrinth.exits(cave).iter().map(|(way, to)| (to, spot.beyond(way))));
            }
            _ => return None,
        }
    }
    let west = taken.iter().map(|spot| spot.x).min()?;
    let north = taken.iter().map(|spot| spot.y).min()?;
    spots.values_mut().for_each(|spot| *spot = Spot { x: spot.x - west, y: spot.y - north });
    Some(spots)
}

impl TryFrom<Labyrinth> for Chart {
    type Error = Unsuitable;

    fn try_from(labyrinth: Labyrinth) -> Result<Self, Unsuitable> {
        Self::new(&labyrinth)
    }
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.labyrinth.serialize(serializer)
    }
}
