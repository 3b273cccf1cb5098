//! Who is in each row of a sheet.

use std::collections::{BTreeMap, HashMap};

use games::words::count;

use super::headings::{self, Meaning};
use super::{Row, Sheet};
use crate::class::roster::Person;

/// Each takes a slow hash, and a longer list is more likely the wrong file.
const MAX_PUPILS: usize = 2_000;
const MAX_NAME_CHARS: usize = 100;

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

/// Where a pupil's row has what.
struct Columns {
    name: Vec<usize>,
    login: Option<usize>,
    email: Option<usize>,
    /// Each with the key that its values have among a person's ids.
    ids: Vec<(usize, String)>,
}

impl<'a> List<'a> {
    pub(crate) fn read(sheet: &'a Sheet, choices: &Choices) -> Result<Self, String> {
        let header = header_place(sheet, choices)?;
        let first = header.map_or_else(|| count_titles(sheet), |header| Ok(header + 1));
        let first = if choices.header == Some(0) { 0 } else { first? };
        let (top, body) = sheet.rows.split_at(first);
        let (titles, header) = match header {
            Some(place) => (&top[..place], Some(&top[place])),
            None => (top, None),
        };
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

    /// An address that two pupils share, such as a parent's, tells no one apart.
    fn drop_shared_ids(&mut self) {
        let mut bearers = HashMap::new();
        for id in self.pupils().flat_map(|(_, listed)| listed.person.ids.clone()) {
            *bearers.entry(id).or_insert(0) += 1;
        }
        for (_, entry) in &mut self.rows {
            if let Entry::Pupil(Listed { person, .. }) = entry {
                person.ids.retain(|key, id| bearers[&(key.clone(), id.clone())] == 1);
            }
        }
    }
}

fn header_place(sheet: &Sheet, choices: &Choices) -> Result<Option<usize>, String> {
    match choices.header {
        // Headings in a language that we do not know look just like a pupil's row.
        None if sheet.header().is_none() && !choices.columns.is_empty() => {
            Err("Say which row has the headings, if any.".into())
        }
        None => Ok(sheet.header()),
        Some(0) => Ok(None),
        Some(line) => match sheet.rows.iter().position(|row| row.line == line) {
            Some(place) => Ok(Some(place)),
            None => Err(format!("Row {line} is empty, so it has no headings.")),
        },
    }
}

/// For a list with no headings. A title is a remark, ends in a colon, or has a number where no name has.
fn count_titles(sheet: &Sheet) -> Result<usize, String> {
    let labels = Vec::from_iter(sheet.rows.iter().map(Row::label));
    let has_a_number = |label: &String| label.contains(char::is_numeric);
    let numbers_are_rare = 2 * labels.iter().filter(|it| has_a_number(it)).count() <= labels.len();
    let is_a_title = |label: &&String| {
        let is_like_a_class = numbers_are_rare && has_a_number(label) && label.contains(' ');
        label.starts_with('#') || label.ends_with(':') || is_like_a_class
    };
    let titles = labels.iter().take_while(is_a_title).count();
    match &labels[titles..] {
        [first, rest @ ..]
            if first.contains(' ') && rest.len() > 1 && !rest.iter().any(|it| it.contains(' ')) =>
        {
            let line = sheet.rows[titles].line;
            Err(format!(
                "Row {line} could be a title or a full name. Say which row has the headings, if any."
            ))
        }
        _ => Ok(titles),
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

impl Columns {
    fn find(
        sheet: &Sheet,
        header: Option<&Row>,
        body: &[Row],
        choices: &Choices,
    ) -> Result<Self, String> {
        let headings = header.map_or(&[][..], |header| &header.cells);
        let email = headings::column_of(headings, Meaning::Email);
        let mut login = headings::column_of(headings, Meaning::Login);
        let width = sheet.width();
        let name = if let Some(wrong) = choices.columns.iter().find(|&&it| it == 0 || it > width) {
            return Err(format!(
                "The list has {}, so there is no column {wrong}.",
                count(width, "column")
            ));
        } else if !choices.columns.is_empty() {
            login = None;
            choices.columns.iter().map(|column| column - 1).collect()
        } else if let Some(columns) = headings::name_columns(headings) {
            columns
        } else if let Some(column) = login.or_else(|| only_column_of_words(body, width)) {
            vec![column]
        } else {
            return Err("No heading says which columns hold the names. Pick them.".into());
        };
        Ok(Self { name, login, email, ids: id_columns(headings, body) })
    }

    fn entry(&self, row: &Row) -> Entry {
        let has_a_letter = |text: &String| text.contains(char::is_alphabetic);
        // Brightspace puts a `#` before each id.
        let id_in = |column| row.cell(column).trim_start_matches('#').to_owned();
        let login = self.login.map(id_in).filter(|login| !login.is_empty());
        let written = full_name(self.name.iter().map(|&column| row.cell(column)));
        if written.starts_with('#') && row.filled().count() == 1 && login.is_none() {
            return Entry::Other("a remark");
        }
        if headings::is_a_summary(&written) {
            return Entry::Other("not a pupil");
        }
        let is_only_a_login = self.login.is_some_and(|login| self.name == [login]);
        let name = if has_a_letter(&written) && !is_only_a_login {
            Some(written)
        } else {
            login.clone().or(self.email.map(id_in).filter(has_a_letter))
        };
        let Some(name) = name.filter(|name| name.contains(char::is_alphanumeric)) else {
            return Entry::Other("has no name");
        };
        let mut ids = BTreeMap::new();
        for (column, key) in &self.ids {
            // A spreadsheet may have dropped an id's leading zeros since the last list.
            let id = id_in(*column).trim_start_matches('0').to_lowercase();
            if id.contains(char::is_alphanumeric) {
                ids.insert(key.clone(), id);
            }
        }
        let name = name.chars().take(MAX_NAME_CHARS).collect();
        Entry::Pupil(Listed { person: Person::new(name, ids), login })
    }
}

/// Beside it there may be numbers, as in a numbered list.
fn only_column_of_words(body: &[Row], width: usize) -> Option<usize> {
    let has_words = |&column: &usize| {
        body.iter()
            .any(|row| row.cells.get(column).is_some_and(|it| it.contains(char::is_alphabetic)))
    };
    match Vec::from_iter((0..width).filter(has_words))[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// A column that only counts 1, 2, 3 is left out, since its numbers change when the list is sorted.
fn id_columns(headings: &[String], body: &[Row]) -> Vec<(usize, String)> {
    let mut columns = Vec::new();
    for (column, heading) in headings.iter().enumerate() {
        let key = match headings::meaning(heading) {
            Some(Meaning::Email) => "email".into(),
            Some(Meaning::Id | Meaning::Login) => headings::letters(heading),
            _ => continue,
        };
        let values = body.iter().map(|row| row.cell(column)).filter(|value| !value.is_empty());
        if !values.zip(1_usize..).all(|(value, number)| value == number.to_string()) {
            columns.push((column, key));
        }
    }
    columns
}

/// `King, Ada` in a column by itself is Ada King.
fn full_name(parts: impl Iterator<Item = String>) -> String {
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    if let [whole] = &parts[..]
        && let Some((last, first)) = whole.rsplit_once(',')
    {
        return format!("{} {}", first.trim(), last.trim()).trim().into();
    }
    parts.join(" ")
}
