//! The top of a sheet: which row has the headings, and which are titles.

use super::{Choices, Row, Sheet, headings};

/// The headings are looked for in this many rows.
pub(super) const TOP_ROWS: usize = 20;
const SAY_WHICH: &str = "Say which row has the headings, if any.";

pub(super) struct Parts<'a> {
    pub titles: &'a [Row],
    pub header: Option<&'a Row>,
    pub body: &'a [Row],
}

pub(super) fn split<'a>(sheet: &'a Sheet, choices: &Choices) -> Result<Parts<'a>, String> {
    let rows = &sheet.rows[..];
    let with_header = |place: usize| Parts {
        titles: &rows[..place],
        header: Some(&rows[place]),
        body: &rows[place + 1..],
    };
    let with_none =
        |titles: usize| Parts { titles: &rows[..titles], header: None, body: &rows[titles..] };
    match (choices.header, known_header(sheet)) {
        (Some(0), _) => Ok(with_none(0)),
        (Some(line), _) => match rows.iter().position(|row| row.line == line) {
            Some(place) => Ok(with_header(place)),
            None => Err(format!("Row {line} is empty, so it has no headings.")),
        },
        (None, Some(place)) if could_be_a_name(rows, place) => {
            Err(format!("Row {} could be a heading or a name. {SAY_WHICH}", rows[place].line))
        }
        (None, Some(place)) => Ok(with_header(place)),
        // Headings in a language that we do not know look just like a pupil's row.
        (None, None) if !choices.columns.is_empty() => Err(SAY_WHICH.into()),
        (None, None) => count_titles(sheet).map(with_none),
    }
}

/// The place of the first row with the most headings that we know. A title may pass for the heading
/// of one column, so a row of several cells goes before one of a single cell.
pub(super) fn known_header(sheet: &Sheet) -> Option<usize> {
    let top = sheet.rows.iter().enumerate().take(TOP_ROWS);
    let headers = top.filter(|&(place, _)| is_header(&sheet.rows, place));
    let likelihood = |row: &Row| (headings::count_known(&row.cells), row.filled().count() > 1);
    headers.rev().max_by_key(|(_, row)| likelihood(row)).map(|(place, _)| place)
}

/// A word that runs down its column, such as the role `Student`, is no heading.
fn is_header(rows: &[Row], place: usize) -> bool {
    let neighbours = [place.checked_sub(1), Some(place + 1)].map(|place| rows.get(place?));
    rows[place].cells.iter().enumerate().any(|(column, cell)| {
        let is_repeated =
            |row: &&Row| row.cells.get(column) == Some(cell) && row.filled().count() > 1;
        headings::is_of_a_name(cell) && !neighbours.iter().flatten().any(is_repeated)
    })
}

/// One language's word for a name is a name in another, as `Nimi` is. Plain words above it suggest that.
fn could_be_a_name(rows: &[Row], place: usize) -> bool {
    let is_one_word = |row: &Row| row.label().chars().all(char::is_alphabetic);
    is_one_word(&rows[place]) && rows[..place].iter().any(is_one_word)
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
            Err(format!("Row {line} could be a title or a full name. {SAY_WHICH}"))
        }
        _ => Ok(titles),
    }
}
