//! The explored caves: drawn where their passages fit a grid, and listed where they do not.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use games::quest::{CaveId, Direction, Holder, MOUNT_API, Scene, Visit};
use games::words::list;
use protocol::{MappedCave, Topic};

use super::flavour::Description;
use super::json;
use super::status::occupant;
use crate::screens::{Ink, Output, Page, PageNumber};

/// Row and column.
type Spot = (i32, i32);
type Grid = BTreeMap<Spot, CaveId>;
/// Some rows and columns of a grid.
type Window = (RangeInclusive<i32>, RangeInclusive<i32>);

const LINK_WIDTH: usize = 3;
/// A taller drawing would scroll away, and is mostly blank.
const MAX_ROWS: usize = 40;
/// Each takes two lines, and the rest of a watched move up to 13.
const WATCHED_ROWS: i32 = 5;

/// More caves than this are never drawn, and are listed a page at a time.
const CAVES_ON_A_PAGE: usize = 200;

/// The first page has the latest caves. A bot's facts have all of them, whatever the page.
pub(super) fn draw_map(
    out: &mut Output,
    name: &str,
    scene: &Scene,
    PageNumber(number): PageNumber,
) {
    let for_bots = if out.style.json { &scene.visited[..] } else { &[] };
    let caves = for_bots.iter().map(|&Visit { cave, creature, exits, .. }| MappedCave {
        cave: cave.0,
        creature: creature.map(json::creature),
        exits: json::exits(exits),
        description: Description::of(name, cave).to_string(),
    });
    out.info(Topic::Map { cave: scene.cave.map(|cave| cave.0), caves: caves.collect() }, |page| {
        let mut pages = scene.visited.rchunks(CAVES_ON_A_PAGE).skip(number as usize - 1);
        let Some(shown) = pages.next() else {
            return page.say(match number {
                1 => "No cave has been explored yet.".into(),
                _ => format!("There is no page {number}. 'map' shows the first."),
            });
        };
        let map = Map::new(scene);
        let is_whole = shown.len() == scene.visited.len();
        if !is_whole || map.lay_out().and_then(|grid| map.draw_whole(page, &grid)).is_none() {
            map.list(page, name, shown);
        }
        if pages.next().is_some() {
            page.say_in(Ink::Faint, format!("'map page {}' shows earlier caves.", number + 1));
        }
    });
}

/// As much of the map round the Fellowship as fits a watcher's screen.
pub(super) fn draw_surroundings(page: &mut Page, scene: &Scene) -> Option<()> {
    let map = Map::new(scene);
    let here = scene.visit(scene.cave?)?;
    // Where the caves fit no grid, one cave and its neighbours always do.
    let grid = map.lay_out().unwrap_or_else(|| {
        let neighbours = here.exits.iter().map(|(way, cave)| (step((0, 0), way), cave));
        neighbours.chain([((0, 0), here.cave)]).collect()
    });
    let (row, col) = match grid.get(&(0, 0)) {
        Some(&cave) if cave == here.cave => (0, 0),
        _ => *grid.iter().find(|&(_, &cave)| cave == here.cave)?.0,
    };
    let (rows, cols) = extent(&grid)?;
    let cell = map.cell_width(&grid);
    let fitting = (page.width() - 2 + LINK_WIDTH) / (cell + LINK_WIDTH);
    let window = (around(row, rows, WATCHED_ROWS), around(col, cols, fitting as i32));
    map.draw(page, &grid, window, cell);
    Some(())
}

/// At most `length` of `all`, with `middle` as near their middle as can be.
fn around(middle: i32, all: RangeInclusive<i32>, length: i32) -> RangeInclusive<i32> {
    let first = (middle - length / 2).min(all.end() - length + 1).max(*all.start());
    first..=(first + length - 1).min(*all.end())
}

fn extent(grid: &Grid) -> Option<Window> {
    let rows = grid.keys().next()?.0..=grid.keys().next_back()?.0;
    let cols = grid.keys().map(|spot| spot.1).min()?..=grid.keys().map(|spot| spot.1).max()?;
    Some((rows, cols))
}

struct Map<'a> {
    scene: &'a Scene,
    visits: HashMap<CaveId, &'a Visit>,
}

fn step((row, col): Spot, direction: Direction) -> Spot {
    match direction {
        Direction::North => (row - 1, col),
        Direction::East => (row, col + 1),
        Direction::South => (row + 1, col),
        Direction::West => (row, col - 1),
    }
}

impl<'a> Map<'a> {
    fn new(scene: &'a Scene) -> Self {
        Self { scene, visits: scene.visited.iter().map(|visit| (visit.cave, visit)).collect() }
    }

    /// `None` when two caves claim one spot, or an explored cave claims two.
    fn lay_out(&self) -> Option<Grid> {
        let first = self.scene.visited.first()?.cave;
        let mut spots = HashMap::from([(first, (0, 0))]);
        let mut grid = Grid::from([((0, 0), first)]);
        // Each cave was entered from one visited before it, so its spot is already known.
        for visit in &self.scene.visited {
            let from = *spots.get(&visit.cave)?;
            for (direction, cave) in visit.exits.iter() {
                let spot = step(from, direction);
                let moved =
                    self.visits.contains_key(&cave) && *spots.entry(cave).or_insert(spot) != spot;
                if moved || *grid.entry(spot).or_insert(cave) != cave {
                    return None;
                }
            }
        }
        Some(grid)
    }

    fn label(&self, cave: CaveId) -> (Ink, String) {
        let Some(visit) = self.visits.get(&cave) else {
            let is_api = cave == MOUNT_API;
            return if is_api {
                (Ink::Good, "Api".into())
            } else {
                (Ink::Faint, format!("{}?", cave.0))
            };
        };
        let here = if self.scene.cave == Some(cave) { "@" } else { "" };
        let breed =
            visit.living().map(|foe| foe.kind.to_string().to_uppercase()).unwrap_or_default();
        let code = if self.scene.code == Some(Holder::Cave(cave)) { "*" } else { "" };
        let ink = match (here, visit.living()) {
            ("@", _) => Ink::Strong,
            (_, Some(_)) => Ink::Warning,
            _ => Ink::Plain,
        };
        (ink, format!("[{here}{}{breed:.1}{code}]", cave.0))
    }

    /// Which of `marks` joins a spot to the next one east or south: both ways, on, back, or none.
    fn link<'m>(
        &self,
        grid: &Grid,
        spot: Spot,
        on: Direction,
        back: Direction,
        marks: [&'m str; 4],
    ) -> &'m str {
        // `None` for a cave that is unexplored, whose passage may well lead back.
        let leads =
            |spot, way| Some(self.visits.get(grid.get(&spot)?)?.exits.towards(way).is_some());
        match (leads(spot, on), leads(step(spot, on), back)) {
            (Some(true), Some(false)) => marks[1],
            (Some(false), Some(true)) => marks[2],
            (Some(true), _) | (_, Some(true)) => marks[0],
            _ => marks[3],
        }
    }

    fn cell_width(&self, grid: &Grid) -> usize {
        grid.values().map(|&cave| self.label(cave).1.len()).max().unwrap_or(0)
    }

    /// `None`, with nothing drawn, when the grid does not suit the page.
    fn draw_whole(&self, page: &mut Page, grid: &Grid) -> Option<()> {
        let (rows, cols) = extent(grid)?;
        let cell = self.cell_width(grid);
        let width = 2 + cols.clone().count() * (cell + LINK_WIDTH) - LINK_WIDTH;
        if !page.can_draw(width) || rows.clone().count() > MAX_ROWS {
            return None;
        }
        self.draw(page, grid, (rows, cols), cell);
        page.say_in(
            Ink::Faint,
            "@ here, G goblin, O orc, T troll, * thief, ? unexplored. Arrows are one-way.",
        );
        Some(())
    }

    fn draw(&self, page: &mut Page, grid: &Grid, (rows, cols): Window, cell: usize) {
        let across = |spot| {
            self.link(grid, spot, Direction::East, Direction::West, ["---", "-->", "<--", "   "])
        };
        let down =
            |spot| self.link(grid, spot, Direction::South, Direction::North, ["|", "v", "^", " "]);
        for row in rows {
            page.pad(2);
            for col in cols.clone() {
                let (ink, label) = grid
                    .get(&(row, col))
                    .map_or((Ink::Plain, String::new()), |&cave| self.label(cave));
                let west = across((row, col - 1));
                // A passage that leads out of the window would not fit on the line.
                let east = if col == *cols.end() { "" } else { across((row, col)) };
                // A short label is padded with passage, so that the passage reaches it.
                let fill =
                    |link: &str, length| if link.contains('-') { "-" } else { " " }.repeat(length);
                let spare = cell - label.len();
                let before = fill(west, spare / 2);
                let after = fill(east, spare - spare / 2);
                page.put(format_args!("{before}{}{after}{east}", page.ink(ink, label)));
            }
            page.end_line();
            page.pad(2);
            for col in cols.clone() {
                page.put(format_args!("{:^cell$}{:LINK_WIDTH$}", down((row, col)), ""));
            }
            page.end_line();
        }
    }

    fn list(&self, page: &mut Page, name: &str, visits: &[Visit]) {
        for visit in visits {
            let exits = visit.exits.iter().map(|(way, to)| {
                let unexplored = to != MOUNT_API && !self.visits.contains_key(&to);
                format!("{way} to {to}{}", if unexplored { " (unexplored)" } else { "" })
            });
            let exits = Some(list(exits, "and")).filter(|exits| !exits.is_empty());
            let exits = exits.unwrap_or_else(|| "nowhere".into());
            let here =
                if self.scene.cave == Some(visit.cave) { "; the Fellowship is here" } else { "" };
            let text = format!(
                "Cave {} ({}{here}) leads {exits}. {}",
                visit.cave.0,
                occupant(visit),
                Description::of(name, visit.cave)
            );
            page.wrap(Ink::Plain, "", "  ", &text);
        }
    }
}
