//! The teacher's own list, with a column of marks added for each assignment.

use super::marks::FULL_MARK;
use super::{Class, list, sql};
use crate::db::{Db, Result};

/// Its rows all have the same length.
pub(crate) fn rows(db: &Db, class: &Class) -> Result<Vec<Vec<String>>> {
    let roster = sql::classes::roster(db, class.id)?;
    let assignments = sql::assignments::of_class(db, class.id)?;
    let work = assignments.iter().map(|assignment| sql::work::of_class(db, assignment));
    let work = work.collect::<Result<Vec<_>>>()?;

    let width = roster.headings.len();
    let widened = |mut cells: Vec<String>, added: Vec<String>| {
        cells.resize(width, String::new());
        cells.extend(added);
        cells.resize(width + assignments.len(), String::new());
        cells
    };
    let mut rows =
        Vec::from_iter(roster.titles.into_iter().map(|title| widened(title, Vec::new())));
    rows.push(widened(roster.headings, assignments.iter().map(|it| it.name.clone()).collect()));
    for row in roster.rows {
        let mark_in = |column: &sql::work::ByPupil| match &row.pupil {
            Some(pupil) => column.get(&pupil.player)?.mark,
            None if list::gives_full_marks(&row.cells) => Some(FULL_MARK),
            None => None,
        };
        let marks = work.iter().map(|column| mark_in(column).map(|mark| mark.to_string()));
        let marks = marks.map(Option::unwrap_or_default).collect();
        rows.push(widened(row.cells, marks));
    }
    Ok(rows)
}
