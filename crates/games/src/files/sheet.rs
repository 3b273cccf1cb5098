//! Finds the rows of numbers in a text, among its titles, remarks and separators.

use super::header::WideHeader;
use super::{Faults, cells, number};
use crate::words::quote;

/// These start like a remark, but stand where a number was.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

#[derive(Default)]
pub(super) struct Sheet<'a> {
    pub captions: Vec<Caption<'a>>,
    pub rows: Vec<Row>,
}

/// A line of words: a title or header above the rows, or a remark on a line of its own.
pub(super) struct Caption<'a> {
    pub line: usize,
    pub text: &'a str,
    pub is_remark: bool,
}

pub(super) struct Row {
    pub line: usize,
    /// `None` is a cell that holds no whole number, and has had its fault.
    pub cells: Vec<Option<i128>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(text: &'a str, faults: &mut Faults) -> Self {
        let mut sheet = Self::default();
        let mut wide_header: Option<WideHeader> = None;
        for (line, written) in (1..).zip(text.lines()) {
            let (data, remark) = split_remark(unfenced(written));
            // A tab at the start may be an indent or an empty cell, so columns cannot be counted.
            let has_columns = !written.starts_with('\t');
            let header = if has_columns { wide_header.as_ref() } else { None };
            let cells = cells::split_preferring(data, header.map(|header| header.separator));
            // A row that starts with a name, such as `Hall #1`, could pass for a title.
            let is_in_table = header.is_some() && written.contains(char::is_numeric);
            if cells.is_empty() {
                sheet.captions.extend(remark.map(|text| Caption { line, text, is_remark: true }));
            } else if sheet.rows.is_empty() && !is_in_table && !is_meant_as_row(data, &cells) {
                sheet.captions.push(Caption { line, text: data, is_remark: false });
                if has_columns && let Some(header) = WideHeader::read(data) {
                    wide_header = Some(header);
                }
            } else {
                sheet.rows.extend(Row::read(line, data, &cells, header, faults));
            }
        }
        sheet
    }
}

impl Row {
    /// Leaves out the other columns of a wide `header`. `None` for a line that is no row.
    fn read(
        line: usize,
        text: &str,
        cells: &[&str],
        header: Option<&WideHeader>,
        faults: &mut Faults,
    ) -> Option<Self> {
        let is_kept = |&column: &usize| header.is_none_or(|header| !header.passes_over(column));
        let columns = Vec::from_iter((0..cells.len()).filter(is_kept));
        if columns.is_empty() || is_prose(text, cells) {
            let words = quote(text.trim());
            faults.error(line, format!("{words} is not a row of numbers: start a remark with #"));
            return None;
        }
        let read = |column: usize| {
            let cell = cells[column];
            let place = column + 1;
            let cause = match number::read(cell) {
                Ok(number) => return Some(number),
                Err(_) if cell.is_empty() => format!("cell {place} is empty: write 0 for nothing"),
                Err(why) => format!("{} {why}", quote(cell)),
            };
            faults.error(line, cause);
            None
        };
        Some(Self { line, cells: columns.into_iter().map(read).collect() })
    }
}

/// A line without its Markdown fence, which may name a language.
fn unfenced(line: &str) -> &str {
    let line = line.trim();
    let inside = line.trim_matches(['`', '~']).trim();
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    if is_fence && inside.chars().all(char::is_alphabetic) {
        ""
    } else if is_fence || line.ends_with("```") {
        inside
    } else {
        line
    }
}

/// What stands before a `#` or a `//`, and what after it.
fn split_remark(line: &str) -> (&str, Option<&str>) {
    let mut marks = line.match_indices(['#', '/']).map(|(at, _)| at);
    let Some(at) = marks.find(|&at| starts_a_remark(&line[at..])) else { return (line, None) };
    let (data, remark) = line.split_at(at);
    (without_open_quote(data.trim()), Some(remark.trim_start_matches(['#', '/'])))
}

fn starts_a_remark(text: &str) -> bool {
    let is_an_error = SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error));
    text.starts_with("//") || (text.starts_with('#') && !is_an_error)
}

/// A spreadsheet quotes a remark that has a separator in it, which leaves a quote open before it.
fn without_open_quote(data: &str) -> &str {
    if data.matches('"').count().is_multiple_of(2) {
        return data;
    }
    data.strip_suffix('"').or_else(|| data.strip_prefix('"')).unwrap_or(data)
}

/// Tells a first row, however mistyped, from a title. In doubt it is a row, and so is reported.
fn is_meant_as_row(line: &str, cells: &[&str]) -> bool {
    let numbers = cells.iter().filter(|cell| number::read(cell).is_ok()).count();
    let words = cells.iter().filter(|cell| !cell.is_empty()).count() - numbers;
    let starts_with_number = cells.first().is_some_and(|cell| number::read(cell).is_ok());
    let figures = line.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let shaped_like_one = match cells::separator(line) {
        Some(_) => starts_with_number || numbers >= 2 || (numbers == 1 && cells.len() >= 4),
        None => cells.len() == 5 && (starts_with_number || numbers >= 3),
    };
    shaped_like_one || numbers > words || figures > letters
}

/// A line among the rows that is all words gets one fault, not one for each word.
fn is_prose(line: &str, cells: &[&str]) -> bool {
    cells.len() > 1 && !line.contains(char::is_numeric)
}
