//! Who is in each row of a sheet.

use std::collections::HashMap;

use super::columns::Columns;
use super::top::{self, Parts};
use super::{Row, Sheet};
use crate::class::roster::Person;

/// Each takes a slow hash, and a longer list is more likely the wrong file.
const MAX_PUPILS: usize = 2_000;

/// What the teacher has said of a list, in place of what would be worked out.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    /// Those that make up a name, counted from 1.
    pub columns: Vec<usize>,
    /// The number of the row of headings, or 0 for none.
    pub header: Option<usize>,
    /// A pupil takes an account that already has their name.
    pub uses_existing: bool,
}

pub(crate) struct List<'a> {
    pub titles: &'a [Row],
    pub header: Option<&'a Row>,
    /// Counted from 0.
    pub name_columns: Vec<usize>,
    pub rows: Vec<(&'a Row, Entry)>,
}

pub(crate) enum Entry {
    Pupil(Listed),
    /// It stays in the gradebook. This is why it is no pupil.
    Other(&'static str),
    /// The same pupil as in the row of this number, or the headings again.
    Repeat(usize),
}

pub(crate) struct Listed {
    pub person: Person,
    /// The name that the list gives their account, if it gives one.
    pub login: Option<String>,
}

impl<'a> List<'a> {
    pub(crate) fn read(sheet: &'a Sheet, choices: &Choices) -> Result<Self, String> {
        let Parts { titles, header, body } = top::split(sheet, choices)?;
        let columns = Columns::find(sheet, header, body, choices)?;
        let mut rows = Vec::new();
        let mut first_lines = HashMap::new();
        for row in body {
            let mut entry = match header {
                Some(header) if row.cells == header.cells => Entry::Repeat(header.line),
                _ => columns.entry(row),
            };
            if let Entry::Pupil(Listed { person, .. }) = &entry {
                check_fits(row, header, choices)?;
                // With no id to go by, two rows that read alike are two pupils of one name.
                let identity = (person.key.clone(), person.ids.clone());
                let first_line = *first_lines.entry(identity).or_insert(row.line);
                if first_line != row.line && !person.ids.is_empty() {
                    entry = Entry::Repeat(first_line);
                }
            }
            rows.push((row, entry));
        }
        let mut list = Self { titles, header, name_columns: columns.name, rows };
        list.drop_shared_ids();
        match list.pupils().count() {
            0 => Err("There are no names in the list.".into()),
            1..=MAX_PUPILS => Ok(list),
            _ => Err(format!("The list has over {MAX_PUPILS} names. Load it in parts.")),
        }
    }

    pub(crate) fn pupils(&self) -> impl Iterator<Item = (&'a Row, &Listed)> {
        self.rows.iter().filter_map(|(row, entry)| match entry {
            Entry::Pupil(listed) => Some((*row, listed)),
            _ => None,
        })
    }

    /// What two pupils share, such as a parent's address, tells no one apart and names no account.
    fn drop_shared_ids(&mut self) {
        let mut id_counts = HashMap::new();
        let mut login_counts = HashMap::new();
        for (_, Listed { person, login }) in self.pupils() {
            for id in person.ids.clone() {
                *id_counts.entry(id).or_insert(0) += 1;
            }
            *login_counts.entry(login.clone()).or_insert(0) += 1;
        }
        for (_, entry) in &mut self.rows {
            if let Entry::Pupil(Listed { person, login }) = entry {
                person.ids.retain(|key, id| id_counts[&(key.clone(), id.clone())] == 1);
                login.take_if(|login| login_counts[&Some(login.clone())] > 1);
            }
        }
    }
}

/// A separator in a name with no quotes round it moves every later cell along.
fn check_fits(row: &Row, header: Option<&Row>, choices: &Choices) -> Result<(), String> {
    if choices.columns.is_empty() && header.is_some_and(|header| row.width() > header.cells.len()) {
        let line = row.line;
        return Err(format!(
            "Row {line} has more cells than there are headings. Put quotes round a name that has a comma, or pick the columns."
        ));
    }
    Ok(())
}
