//! Puts a list's newcomers into the sheet that a class has, and changes no other row.

use std::collections::BTreeMap;

use games::words::caseless;

use super::{Outcome, PlannedRow};
use crate::class::list::{Entry, List, Listed, Row, Sheet};
use crate::class::{Assignment, Pupil, Roster, RosterRow};

pub(super) struct Merged {
    pub titles: Vec<Vec<String>>,
    pub headings: Vec<String>,
    pub name_columns: Vec<usize>,
    pub rows: Vec<PlannedRow>,
}

pub(super) fn merge(
    before: Option<&Roster>,
    assignments: &[Assignment],
    sheet: &Sheet,
    list: &List,
    outcomes: Vec<Outcome>,
) -> Merged {
    let headings = headings_of(sheet, list);
    match before {
        Some(roster) => added_to(roster, assignments, &headings, list, outcomes),
        None => {
            let mut outcomes = outcomes.into_iter();
            let planned = |(row, entry): &(&Row, Entry)| match entry {
                Entry::Pupil(listed) => new_row(row.written(), listed, outcomes.next()?),
                Entry::Other(_) => {
                    Some(PlannedRow::Ready(RosterRow { cells: row.written(), pupil: None }))
                }
                Entry::Repeat(_) => None,
            };
            let rows = list.rows.iter().filter_map(planned).collect();
            Merged {
                titles: list.titles.iter().map(Row::written).collect(),
                headings,
                name_columns: list.name_columns.clone(),
                rows,
            }
        }
    }
}

/// A list with no headings is given a row of them, so that the columns of marks can be named.
fn headings_of(sheet: &Sheet, list: &List) -> Vec<String> {
    let mut headings = list.header.map(Row::written).unwrap_or_default();
    headings.resize(sheet.width(), String::new());
    if let (None, [only]) = (list.header, &list.name_columns[..]) {
        headings[*only] = "name".into();
    }
    headings
}

/// `None` for a pupil who has a row already.
fn new_row(cells: Vec<String>, listed: &Listed, outcome: Outcome) -> Option<PlannedRow> {
    let person = listed.person.clone();
    match outcome {
        Outcome::Kept(_) => None,
        Outcome::Joins(player, account) => {
            let pupil = Some(Pupil { player, account, person });
            Some(PlannedRow::Ready(RosterRow { cells, pupil }))
        }
        Outcome::Created(account) => Some(PlannedRow::Newcomer { cells, person, account }),
    }
}

/// A newcomer goes after the pupil that they follow in the new list, so that the two keep one order.
fn added_to(
    roster: &Roster,
    assignments: &[Assignment],
    listed_headings: &[String],
    list: &List,
    outcomes: Vec<Outcome>,
) -> Merged {
    let kept_at =
        |outcome: &Outcome| if let Outcome::Kept(place) = outcome { Some(*place) } else { None };
    let last_pupil = roster.rows.iter().rposition(|row| row.pupil.is_some());
    let end = last_pupil.map_or(roster.rows.len(), |last| last + 1);
    let mut goes_before = outcomes.iter().find_map(kept_at).unwrap_or(end);

    let mut headings = roster.headings.clone();
    // A gradebook may be loaded as the list, so a column of our own marks goes nowhere.
    let is_ours = |heading: &str| assignments.iter().any(|it| it.is_called(heading));
    let is_a_name = |column| list.name_columns.contains(&column);
    let columns = match_columns(&mut headings, listed_headings, |column| {
        !is_a_name(column) && !is_ours(&listed_headings[column])
    });
    let has_names_in_place = list.name_columns.iter().all(|&column| columns[column].is_some());
    let mut added: BTreeMap<usize, Vec<PlannedRow>> = BTreeMap::new();
    for ((row, listed), outcome) in list.pupils().zip(outcomes) {
        if let Some(place) = kept_at(&outcome) {
            goes_before = place + 1;
            continue;
        }
        let mut cells = vec![String::new(); headings.len()];
        for (cell, column) in row.cells.iter().zip(&columns) {
            if let Some(column) = *column {
                cells[column] = cell.clone();
            }
        }
        if !has_names_in_place {
            write_name(&mut cells, &roster.name_columns, &listed.person.full_name);
        }
        added.entry(goes_before).or_default().extend(new_row(cells, listed, outcome));
    }
    if added.is_empty() {
        headings.truncate(roster.headings.len());
    }

    let mut rows = Vec::new();
    for (place, row) in roster.rows.iter().enumerate() {
        rows.extend(added.remove(&place).into_iter().flatten());
        rows.push(PlannedRow::Ready(row.clone()));
    }
    rows.extend(added.into_values().flatten());
    Merged {
        titles: roster.titles.clone(),
        headings,
        name_columns: roster.name_columns.clone(),
        rows,
    }
}

/// For a list whose names have other headings than the class's. The last word is the family name.
fn write_name(cells: &mut [String], name_columns: &[usize], full_name: &str) {
    match (name_columns, full_name.rsplit_once(' ')) {
        (&[first, .., last], Some((given, family))) => {
            cells[first] = given.into();
            cells[last] = family.into();
        }
        (&[first, ..], _) => cells[first] = full_name.into(),
        ([], _) => {}
    }
}

/// Where each of a list's columns goes among `headings`. They gain any that is new, if it `may_be_added`.
fn match_columns(
    headings: &mut Vec<String>,
    listed: &[String],
    may_be_added: impl Fn(usize) -> bool,
) -> Vec<Option<usize>> {
    let mut columns = Vec::new();
    for (place, heading) in listed.iter().enumerate() {
        let is_alike = |&column: &usize| {
            caseless(headings[column].trim()) == caseless(heading.trim())
                && !columns.contains(&Some(column))
        };
        let mut column = (0..headings.len()).find(is_alike);
        if column.is_none() && may_be_added(place) {
            column = Some(headings.len());
            headings.push(heading.clone());
        }
        columns.push(column);
    }
    columns
}
