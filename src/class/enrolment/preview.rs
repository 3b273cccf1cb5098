//! A plan, as the teacher is shown it.

use protocol::{ClassList, ListRow, RowAction};

use super::Outcome;
use crate::class::Roster;
use crate::class::list::{Entry, List, Listed, Row, Sheet};

/// How many rows are shown of a list whose names have yet to be found.
const ROWS_TO_PICK_BY: usize = 10;

pub(super) fn of(
    class: &str,
    before: Option<&Roster>,
    sheet: &Sheet,
    list: &List,
    outcomes: &[Outcome],
) -> ClassList {
    let mut rows =
        Vec::from_iter(list.titles.iter().map(|row| skipped(row, Some("a title".into()))));
    rows.extend(list.header.map(|row| skipped(row, Some("the headings".into()))));
    let mut outcomes = outcomes.iter();
    for (row, entry) in &list.rows {
        match entry {
            Entry::Pupil(listed) => {
                rows.extend(outcomes.next().map(|it| pupil(row, listed, it, before)))
            }
            Entry::Other(why) => rows.push(skipped(row, Some(why.to_string()))),
            Entry::Repeat(line) => rows.push(skipped(row, Some(format!("repeats row {line}")))),
        }
    }
    let labelled_by = list.header.or(list.rows.first().map(|(row, _)| *row));
    ClassList {
        class: class.into(),
        new_class: before.is_none(),
        encoding: sheet.encoding.map(String::from),
        columns: column_labels(sheet, labelled_by),
        name_columns: list.name_columns.iter().map(|column| column + 1).collect(),
        header: list.header.map(|row| row.line),
        rows,
    }
}

/// The top of a sheet that could not be read as a list, to pick its columns and its header by.
pub(crate) fn unread(class: &str, sheet: &Sheet) -> ClassList {
    let top = &sheet.rows[..sheet.rows.len().min(ROWS_TO_PICK_BY)];
    let widest = top.iter().rev().max_by_key(|row| row.written().len());
    ClassList {
        class: class.into(),
        new_class: false,
        encoding: sheet.encoding.map(String::from),
        columns: column_labels(sheet, widest),
        name_columns: Vec::new(),
        header: None,
        rows: top.iter().map(|row| skipped(row, None)).collect(),
    }
}

fn column_labels(sheet: &Sheet, row: Option<&Row>) -> Vec<String> {
    (0..sheet.width()).map(|column| row.map(|row| row.cell(column)).unwrap_or_default()).collect()
}

fn skipped(row: &Row, remark: Option<String>) -> ListRow {
    ListRow { line: row.line, label: row.label(), action: RowAction::Skip, account: None, remark }
}

fn pupil(row: &Row, listed: &Listed, outcome: &Outcome, before: Option<&Roster>) -> ListRow {
    let mut remark = None;
    let (action, account) = match outcome {
        Outcome::Kept(place) => {
            let pupil = before.and_then(|roster| roster.rows.get(*place)?.pupil.as_ref());
            if let Some(earlier) = pupil.filter(|it| it.person.key != listed.person.key) {
                remark = Some(format!("has the id of {}", earlier.person.full_name));
            }
            (RowAction::Keep, pupil.map(|pupil| &pupil.account))
        }
        Outcome::Joins(_, name) => (RowAction::Join, Some(name)),
        Outcome::Created(name) => {
            let preferred = listed.preferred_name();
            if preferred != *name {
                remark = Some(format!("{preferred} is taken"));
            }
            (RowAction::Create, Some(name))
        }
    };
    let label = listed.person.full_name.clone();
    ListRow { line: row.line, label, action, account: account.map(ToString::to_string), remark }
}
