//! Reads a sheet's rows as caves, and checks where their passages lead.

use std::collections::HashMap;

use super::Faults;
use super::header::{self, Order};
use super::sheet::{Row, Sheet};
use crate::quest::{self, CaveId, Direction, Labyrinth, MAX_CAVES, MOUNT_API};
use crate::words::{count, list};

const API: i128 = MOUNT_API.0 as i128;
const MAX_CAVES_NAMED: usize = 10;

/// A row with its columns in the usual order. What could not be read is `None`.
struct Cave {
    line: usize,
    id: Option<i128>,
    exits: [Option<i128>; 4],
}

pub(super) fn read(sheet: &Sheet, faults: &mut Faults) -> Option<Labyrinth> {
    let order = header::column_order(sheet, faults);
    let caves = sheet.rows.iter().map(|row| Cave::read(row, order, faults));
    let caves: Vec<Cave> = caves.filter(|cave| cave.id != Some(API)).collect();
    if caves.is_empty() {
        let cause = "there are no caves: 100 is Mount Api, and a cave needs an exit to it";
        faults.error(sheet.rows.first()?.line, cause);
    }
    if let Some(extra) = caves.get(MAX_CAVES) {
        let cause = format!("there are {} caves, and 10,000 is the most", caves.len());
        faults.error(extra.line, cause);
        return None;
    }
    let ids = check_ids(&caves, faults);
    check_exits(&caves, &ids, faults);
    // Routes through a row that could not be read would be guesses, so they go unchecked.
    let rows: Vec<[u64; 5]> = caves.iter().map(Cave::numbers).collect::<Option<_>>()?;
    if ids.len() != caves.len() {
        return None;
    }
    let labyrinth = Labyrinth::try_from(rows).ok()?;
    check_routes(&labyrinth, &caves, faults);
    Some(labyrinth)
}

pub(super) fn names_api(row: &Row) -> bool {
    row.cells.contains(&Some(API))
}

impl Cave {
    fn read(row: &Row, order: Order, faults: &mut Faults) -> Self {
        let [id, mut exits @ ..] = order.map(|column| row.cells.get(column).copied().flatten());
        if row.cells.len() != order.len() {
            let has = count(row.cells.len(), "number");
            let cause = format!("this row has {has}, and a cave needs 5: id,north,east,south,west");
            faults.error(row.line, cause);
            exits = [None; 4];
        }
        Self { line: row.line, id, exits }
    }

    fn numbers(&self) -> Option<[u64; 5]> {
        let [north, east, south, west] = self.exits;
        let unsigned = |number: Option<i128>| u64::try_from(number?).ok();
        Some([
            unsigned(self.id)?,
            unsigned(north)?,
            unsigned(east)?,
            unsigned(south)?,
            unsigned(west)?,
        ])
    }
}

/// Returns each id that is allowed, with the first line that has it.
fn check_ids(caves: &[Cave], faults: &mut Faults) -> HashMap<i128, usize> {
    let mut lines = HashMap::new();
    for &Cave { line, id, .. } in caves {
        let Some(id) = id else { continue };
        if id <= 0 {
            faults.error(line, format!("a cave's id must be 1 or more, not {id}"));
        } else if let Some(first) = lines.get(&id) {
            faults.error(line, format!("cave {id} is given twice: it is also on line {first}"));
        } else {
            lines.insert(id, line);
        }
    }
    lines
}

fn check_exits(caves: &[Cave], ids: &HashMap<i128, usize>, faults: &mut Faults) {
    for cave in caves {
        for (way, to) in Direction::ALL.into_iter().zip(cave.exits) {
            let cause = match to {
                None | Some(0 | API) => continue,
                Some(to) if ids.contains_key(&to) => continue,
                Some(to @ ..0) => format!("the {way} exit is {to}: write 0 for a blocked exit"),
                Some(to) => format!(
                    "the {way} exit leads to cave {to}, which has no row: add one, or write 0"
                ),
            };
            faults.error(cave.line, cause);
        }
    }
}

/// Gives one warning of each kind, on the line of the first cave that it is about.
fn check_routes(labyrinth: &Labyrinth, rows: &[Cave], faults: &mut Faults) {
    let first = labyrinth.first();
    let start = first.id;
    let caves_where = |is_at_fault: fn(&quest::Cave) -> bool| {
        let all = labyrinth.caves().iter().zip(rows);
        let found: Vec<_> = all.filter(|(cave, _)| is_at_fault(cave)).collect();
        let line = found.first()?.1.line;
        Some((line, in_words(&Vec::from_iter(found.iter().map(|(cave, _)| cave.id)))))
    };
    if let Some((line, caves)) = caves_where(|cave| !cave.reachable) {
        faults
            .warn(line, format!("{caves} cannot be reached from {start}, where the quest starts"));
    }
    if !first.reaches_api {
        let fix = "give a cave on the way an exit of 100";
        let cause = format!("no route leads from {start}, the first, to Mount Api: {fix}");
        return faults.error(rows[0].line, cause);
    }
    if let Some((line, caves)) = caves_where(|cave| cave.reachable && !cave.reaches_api) {
        faults
            .warn(line, format!("Mount Api cannot be reached from {caves}: it strands the quest"));
    }
    if let Some((line, caves)) = caves_where(|cave| cave.reachable && cave.circuit.is_none()) {
        let risk = "a thief there keeps the code for good";
        faults.warn(line, format!("{caves} cannot be entered a second time: {risk}"));
    }
}

/// `cave 3`, `caves 3, 4 and 7`, or the first few and how many more.
fn in_words(caves: &[CaveId]) -> String {
    if let [only] = caves {
        return only.to_string();
    }
    let mut named = Vec::from_iter(caves.iter().take(MAX_CAVES_NAMED).map(|id| id.0.to_string()));
    if caves.len() > named.len() {
        named.push(format!("{} more", caves.len() - named.len()));
    }
    format!("caves {}", list(named, "and"))
}
