//! Works out the order of a labyrinth's columns from its header, if it has one.

use super::sheet::{Caption, Sheet};
use super::{Faults, cells};

/// One of id, north, east, south and west, by its usual column.
type Field = usize;
/// For each field, the column that holds it.
pub(super) type Order = [usize; 5];

const DEFAULT_ORDER: Order = [0, 1, 2, 3, 4];
const ID: Field = 0;
const DIRECTIONS: [Field; 4] = [1, 2, 3, 4];
/// The words that name each field.
const NAMES: [&[&str]; 5] = [
    &["id", "cave", "room", "node", "number"],
    &["north", "n", "up"],
    &["east", "e", "right"],
    &["south", "s", "down"],
    &["west", "w", "left"],
];
/// These may stand beside a field's name, as in `north exit`.
const FILLERS: [&str; 4] = ["and", "or", "exit", "to"];

/// A header that has other columns beside a cave's five, such as one for notes.
pub(super) struct WideHeader {
    pub separator: char,
    /// Counted from 0, in rising order.
    other_columns: Vec<usize>,
    /// Of the five that are left without those.
    order: Order,
}

impl WideHeader {
    /// `None` unless each field has exactly one heading that says nothing else.
    pub(super) fn read(text: &str) -> Option<Self> {
        let separator = cells::separator(text)?;
        let mut headings = Vec::new();
        let mut other_columns = Vec::new();
        for (column, heading) in cells::split(text).into_iter().enumerate() {
            let says_more = words(heading).any(|word| field_named(&word).is_none());
            match field(heading) {
                Some(field) if !says_more => headings.push(Some(field)),
                _ => other_columns.push(column),
            }
        }
        if other_columns.is_empty() {
            return None;
        }
        Some(Self { separator, other_columns, order: order_of(&headings, false)? })
    }

    pub(super) fn passes_over(&self, column: usize) -> bool {
        self.other_columns.binary_search(&column).is_ok()
    }
}

enum Reading {
    NoHeader,
    Header(Order),
    /// Five headings, too few of them known to tell their order.
    Unknown,
    /// The columns seem to be in another order, but not plainly in which.
    Unclear,
}

pub(super) fn column_order(sheet: &Sheet, faults: &mut Faults) -> Order {
    let first_row = sheet.rows.first().map_or(0, |row| row.line);
    let mut settled = None;
    for caption in &sheet.captions {
        // Caves that have no header above them are in the usual order.
        if caption.line > first_row {
            settled.get_or_insert(DEFAULT_ORDER);
        }
        match read(caption) {
            Reading::NoHeader => {}
            Reading::Header(order) if settled.is_none_or(|earlier| earlier == order) => {
                settled = Some(order);
            }
            Reading::Header(_) => faults.error(
                caption.line,
                "this header changes the order of the columns: keep one header, above the caves",
            ),
            Reading::Unknown => faults.warn(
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
    if !caption.is_remark
        && let Some(wide) = WideHeader::read(caption.text)
    {
        return Reading::Header(wide.order);
    }
    let headings: Vec<Option<Field>> = cells::split(caption.text).into_iter().map(field).collect();
    if let Some(order) = order_of(&headings, caption.is_remark) {
        return Reading::Header(order);
    }
    let directions = headings.iter().flatten().filter(|&&field| field != ID).count();
    let is_table = cells::separator(caption.text).is_some() || directions >= 3;
    let is_header = is_table && !caption.is_remark && headings.len() == NAMES.len();
    if (is_header && is_shuffled(&headings)) || lists_another_order(caption) {
        Reading::Unclear
    } else if is_header && directions < 3 {
        Reading::Unknown
    } else {
        Reading::NoHeader
    }
}

/// `None` unless the headings name every field.
fn order_of(headings: &[Option<Field>], is_remark: bool) -> Option<Order> {
    if headings.len() != NAMES.len() {
        return None;
    }
    let [north, east, south, west] = DIRECTIONS.map(|way| column_of(headings, Some(way)));
    // Beside four directions, a table's fifth heading can only be the id.
    let unnamed = if is_remark { None } else { column_of(headings, None) };
    let id = column_of(headings, Some(ID)).or(unnamed);
    Some([id?, north?, east?, south?, west?])
}

fn column_of(headings: &[Option<Field>], heading: Option<Field>) -> Option<usize> {
    headings.iter().position(|&other| other == heading)
}

/// Whether a known heading stands outside its usual column.
fn is_shuffled(headings: &[Option<Field>]) -> bool {
    let is_misplaced_direction = |(column, heading): (usize, &Option<Field>)| {
        heading.is_some_and(|field| field != ID && field != column)
    };
    headings.iter().enumerate().any(is_misplaced_direction)
        || column_of(headings, Some(ID)).is_some_and(|column| column != ID)
}

/// Whether the four directions are named one after another, in any order but the usual.
fn lists_another_order(caption: &Caption) -> bool {
    let fields: Vec<Field> =
        words(caption.text).map(|word| field_named(&word).unwrap_or(ID)).collect();
    let names_all = |run: &&[Field]| DIRECTIONS.iter().all(|way| run.contains(way));
    fields.windows(DIRECTIONS.len()).find(names_all).is_some_and(|run| run != DIRECTIONS)
}

/// What a heading such as `North exit` or `caveId` names. A direction wins over an id.
fn field(heading: &str) -> Option<Field> {
    words(heading).filter_map(|word| field_named(&word)).max()
}

fn field_named(word: &str) -> Option<Field> {
    let starts_or_ends = |name: &str| word.starts_with(name) || word.ends_with(name);
    let is_named = |name: &&str| word == *name || (name.len() >= 4 && starts_or_ends(name));
    NAMES.iter().rposition(|names| names.iter().any(is_named))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).filter(|word| !FILLERS.contains(&word.as_str()))
}
