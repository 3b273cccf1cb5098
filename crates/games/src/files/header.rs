//! Works out the order of a labyrinth's columns from its header, if it has one.

use super::Faults;
use super::sheet::{self, Caption, Sheet};

/// For each of id, north, east, south and west, the column that holds it.
pub(super) type Order = [usize; 5];

const DEFAULT_ORDER: Order = [0, 1, 2, 3, 4];
const ID: usize = 0;
const NAMES: [&[&str]; 5] = [
    &["id", "cave", "room", "node", "number"],
    &["north", "n", "up"],
    &["east", "e", "right"],
    &["south", "s", "down"],
    &["west", "w", "left"],
];

enum Reading {
    NoHeader,
    Header(Order),
    /// Five headings, too few of them known to tell their order.
    Foreign,
    /// The columns seem to be in another order, but not plainly in which.
    Unclear,
}

pub(super) fn column_order(sheet: &Sheet, faults: &mut Faults) -> Order {
    let first_row = sheet.rows.first().map_or(0, |row| row.line);
    let mut settled = None;
    for caption in &sheet.captions {
        if caption.line > first_row {
            settled.get_or_insert(DEFAULT_ORDER);
        }
        match read(caption) {
            Reading::NoHeader => {}
            Reading::Header(order) if *settled.get_or_insert(order) == order => {}
            Reading::Header(_) => faults.error(
                caption.line,
                "this header changes the order of the columns: keep one header, above the caves",
            ),
            Reading::Foreign => faults.warn(
                caption.line,
                "these headings are not known, so the columns are read as id,north,east,south,west",
            ),
            Reading::Unclear => faults.error(
                caption.line,
                "this seems to put the columns in another order: \
                 write a header of the five words id, north, east, south and west, in your order",
            ),
        }
    }
    settled.unwrap_or(DEFAULT_ORDER)
}

fn read(caption: &Caption) -> Reading {
    let headings: Vec<Option<usize>> = sheet::cells(caption.text).into_iter().map(field).collect();
    let column = |field| headings.iter().position(|&heading| heading == Some(field));
    // Beside four directions, a table's fifth heading can only be the id.
    let unnamed = if caption.is_remark { None } else { headings.iter().position(Option::is_none) };
    if let (5, Some(id), [Some(north), Some(east), Some(south), Some(west)]) =
        (headings.len(), column(ID).or(unnamed), [1, 2, 3, 4].map(column))
    {
        return Reading::Header([id, north, east, south, west]);
    }

    let ways =
        || headings.iter().enumerate().filter(|(_, heading)| heading.is_some_and(|f| f != ID));
    let is_table = sheet::separator(caption.text).is_some() || ways().count() >= 3;
    let is_header = is_table && !caption.is_remark && headings.len() == 5;
    let is_shuffled = ways().any(|(column, &heading)| heading != Some(column))
        || column(ID).is_some_and(|column| column != ID);
    if (is_header && is_shuffled) || lists_another_order(caption) {
        Reading::Unclear
    } else if is_header && ways().count() < 3 {
        Reading::Foreign
    } else {
        Reading::NoHeader
    }
}

/// Whether the four directions are named one after another, in any order but the usual.
fn lists_another_order(caption: &Caption) -> bool {
    let fields: Vec<usize> = words(caption.text)
        .filter(|word| !matches!(word.as_str(), "and" | "or" | "exit" | "to"))
        .map(|word| field_named(&word).unwrap_or(ID))
        .collect();
    let names_all = |run: &&[usize]| DEFAULT_ORDER[1..].iter().all(|way| run.contains(way));
    fields.windows(4).find(names_all).is_some_and(|run| run != &DEFAULT_ORDER[1..])
}

/// What a heading such as `North exit` or `caveId` names. A direction wins over an id.
fn field(heading: &str) -> Option<usize> {
    words(heading).filter_map(|word| field_named(&word)).max()
}

fn field_named(word: &str) -> Option<usize> {
    let starts_or_ends = |name: &str| word.starts_with(name) || word.ends_with(name);
    let is_named = |name: &&str| word == *name || (name.len() >= 4 && starts_or_ends(name));
    NAMES.iter().rposition(|names| names.iter().any(is_named))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase)
}
