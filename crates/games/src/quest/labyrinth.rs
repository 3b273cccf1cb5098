//! Caves, the passages between them, and where those can lead.

use std::collections::VecDeque;
use std::fmt;

use foldhash::HashMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CaveId(pub u64);

pub const MOUNT_API: CaveId = CaveId(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
        }
    }

    /// See [`Labyrinth::runs_downhill`].
    pub fn is_downhill(self) -> bool {
        matches!(self, Self::East | Self::South)
    }
}

/// A place on a grid, where `x` grows to the east and `y` to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn beyond(self, direction: Direction) -> Self {
        let Self { x, y } = self;
        match direction {
            Direction::North => Self { x, y: y - 1 },
            Direction::East => Self { x: x + 1, y },
            Direction::South => Self { x, y: y + 1 },
            Direction::West => Self { x: x - 1, y },
        }
    }
}

/// Where each direction leads, as a file has it: 0 is blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits([u64; 4]);

impl Exits {
    pub fn towards(&self, direction: Direction) -> Option<CaveId> {
        match self.0[direction as usize] {
            0 => None,
            id => Some(CaveId(id)),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = (Direction, CaveId)> + Clone {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.towards(way)?)))
    }
}

/// A cave as a file has it: id, north, east, south, west.
pub(crate) type Row = [u64; 5];

/// A labyrinth with at least one cave. The file reader says what else is wrong with one.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<Row>")]
pub struct Labyrinth {
    caves: Vec<Cave>,
    places: HashMap<CaveId, usize>,
    runs_downhill: bool,
}

#[derive(Debug, PartialEq)]
pub struct Cave {
    pub id: CaveId,
    pub exits: Exits,
    /// Whether a route leads here from the first cave.
    pub reachable: bool,
    pub reaches_api: bool,
    /// Caves share a circuit when each has a route to the other. `None`: no route comes back.
    pub circuit: Option<usize>,
}

impl Labyrinth {
    /// `rows` is not empty.
    fn from_rows(rows: Vec<Row>) -> Self {
        let mut caves: Vec<Cave> = rows
            .into_iter()
            .map(|[id, exits @ ..]| Cave {
                id: CaveId(id),
                exits: Exits(exits),
                reachable: false,
                reaches_api: false,
                circuit: None,
            })
            .collect();
        let places = caves.iter().enumerate().map(|(place, cave)| (cave.id, place)).collect();
        survey(&mut caves, &places);
        let mut labyrinth = Self { caves, places, runs_downhill: false };
        let one_way = labyrinth.one_way_directions();
        labyrinth.runs_downhill =
            !one_way.is_empty() && one_way.iter().all(|way| way.is_downhill());
        labyrinth
    }

    /// A copy with its rows changed or put in another order.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut [Row])) -> Self {
        let mut rows: Vec<Row> = self.rows().collect();
        edit(&mut rows);
        Self::from_rows(rows)
    }

    /// In the file's order.
    pub fn caves(&self) -> &[Cave] {
        &self.caves
    }

    pub fn first(&self) -> &Cave {
        &self.caves[0]
    }

    pub fn cave(&self, id: CaveId) -> Option<&Cave> {
        self.places.get(&id).map(|&place| &self.caves[place])
    }

    pub fn exits(&self, id: CaveId) -> Exits {
        self.cave(id).map(|cave| cave.exits).unwrap_or_default()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.caves.iter().map(|&Cave { id, exits: Exits([n, e, s, w]), .. }| [id.0, n, e, s, w])
    }

    pub(super) fn reaches_api(&self, from: CaveId) -> bool {
        self.cave(from).is_some_and(|cave| cave.reaches_api)
    }

    /// Whether some passages are one-way, and all of those lead downhill.
    pub fn runs_downhill(&self) -> bool {
        self.runs_downhill
    }

    /// The direction of each passage that has no twin leading back.
    fn one_way_directions(&self) -> Vec<Direction> {
        let mut directions = Vec::new();
        for cave in &self.caves {
            for (direction, to) in cave.exits.iter() {
                if to != MOUNT_API && !self.has_passage(to, cave.id) {
                    directions.push(direction);
                }
            }
        }
        directions
    }

    pub(crate) fn has_passage(&self, from: CaveId, to: CaveId) -> bool {
        self.exits(from).iter().any(|(_, beyond)| beyond == to)
    }

    /// The fewest moves from `start` to Mount Api, if any route leads there.
    pub(crate) fn moves_to_api(&self, start: CaveId) -> Option<u32> {
        Some(self.route_to_api(start)?.len() as u32)
    }

    /// A shortest route, as each exit and the cave that it leads to.
    pub(super) fn route_to_api(&self, start: CaveId) -> Option<Vec<(Direction, CaveId)>> {
        let mut came_by = HashMap::default();
        let mut queue = VecDeque::from([start]);
        while !came_by.contains_key(&MOUNT_API) {
            let from = queue.pop_front()?;
            for (direction, to) in self.exits(from).iter() {
                if to != start && !came_by.contains_key(&to) {
                    came_by.insert(to, (from, direction));
                    queue.push_back(to);
                }
            }
        }
        let mut route = Vec::new();
        let mut cave = MOUNT_API;
        while let Some(&(from, direction)) = came_by.get(&cave) {
            route.push((direction, cave));
            cave = from;
        }
        route.reverse();
        Some(route)
    }

    /// Whether one move or more can lead from `here` back to a cave that led here.
    pub(super) fn leads_back(&self, here: CaveId, earlier: CaveId) -> bool {
        let circuit = |id| self.cave(id).and_then(|cave| cave.circuit);
        circuit(here).is_some() && circuit(here) == circuit(earlier)
    }
}

impl TryFrom<Vec<Row>> for Labyrinth {
    type Error = &'static str;

    fn try_from(rows: Vec<Row>) -> Result<Self, Self::Error> {
        if rows.is_empty() {
            return Err("a labyrinth has at least one cave");
        }
        Ok(Self::from_rows(rows))
    }
}

/// Works out every cave's routes once, so that no move has to search.
fn survey(caves: &mut [Cave], places: &HashMap<CaveId, usize>) {
    let mut passages = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = caves.iter().map(|_| passages.add_node(())).collect();
    let api = passages.add_node(());
    for (cave, &from) in caves.iter().zip(&nodes) {
        for (_, to) in cave.exits.iter() {
            let to = if to == MOUNT_API { Some(api) } else { places.get(&to).map(|&at| nodes[at]) };
            passages.extend_with_edges(to.map(|to| (from, to)));
        }
    }
    for node in Dfs::new(&passages, nodes[0]).iter(&passages).filter(|&node| node != api) {
        caves[node.index()].reachable = true;
    }
    for node in Dfs::new(&passages, api).iter(Reversed(&passages)).filter(|&node| node != api) {
        caves[node.index()].reaches_api = true;
    }
    for (circuit, members) in kosaraju_scc(&passages).iter().enumerate() {
        for &node in members {
            if members.len() > 1 || passages.contains_edge(node, node) {
                caves[node.index()].circuit = Some(circuit);
            }
        }
    }
}

impl Serialize for Labyrinth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// `cave 3`, or `Mount Api`.
impl fmt::Display for CaveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == MOUNT_API { f.write_str("Mount Api") } else { write!(f, "cave {}", self.0) }
    }
}
