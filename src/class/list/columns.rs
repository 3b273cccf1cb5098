//! Which columns say who a pupil is, and reading one row by them.

use std::collections::BTreeMap;

use games::words::count;

use super::headings::{self, Meaning};
use super::{Choices, Entry, Listed, Row, Sheet};
use crate::class::roster::{Person, SchoolId};

const MAX_NAME_CHARS: usize = 100;
/// These follow a comma without being a first name.
const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];

/// Where a pupil's row has what.
pub(super) struct Columns {
    pub name: Vec<usize>,
    login: Option<usize>,
    email: Option<usize>,
    /// Each with the key that its values have among a person's ids.
    ids: Vec<(usize, String)>,
}

impl Columns {
    pub(super) fn find(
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

    pub(super) fn entry(&self, row: &Row) -> Entry {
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
            let id = SchoolId(id_in(*column).to_lowercase());
            if id.without_zeros().contains(char::is_alphanumeric) {
                ids.insert(key.clone(), id);
            }
        }
        let name = name.chars().take(MAX_NAME_CHARS).collect();
        Entry::Pupil(Listed { person: Person::new(name, ids), login })
    }
}

/// The one column that has any letters. The others may hold numbers, as in a numbered list.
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

/// A column that only numbers the rows is left out, since its numbers change when the list is sorted.
fn id_columns(headings: &[String], body: &[Row]) -> Vec<(usize, String)> {
    let mut columns = Vec::new();
    for (column, heading) in headings.iter().enumerate() {
        let key = match headings::meaning(heading) {
            Some(Meaning::Email) => Person::EMAIL.into(),
            Some(Meaning::Id | Meaning::Login) => headings::letters(heading),
            _ => continue,
        };
        // There are gaps where pupils have left.
        let is_a_row_number = |value: String| {
            !value.starts_with('0') && value.parse().is_ok_and(|it: usize| it <= 2 * body.len())
        };
        let mut values = body.iter().map(|row| row.cell(column)).filter(|value| !value.is_empty());
        if !values.all(is_a_row_number) {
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
        && !SUFFIXES.contains(&headings::letters(first).as_str())
    {
        return format!("{} {}", first.trim(), last.trim()).trim().into();
    }
    parts.join(" ")
}
