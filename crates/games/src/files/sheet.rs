//! Finds the rows of numbers in a text, among its titles, remarks and separators.

use super::Faults;
use crate::words::quote;

/// In the order they are looked for: beside a semicolon, a comma is a decimal mark.
const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];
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
        for (line, written) in (1..).zip(text.lines()) {
            let (data, remark) = split_remark(unfenced(written));
            let cells = cells(data);
            if cells.is_empty() {
                sheet.captions.extend(remark.map(|text| Caption { line, text, is_remark: true }));
            } else if sheet.rows.is_empty() && !is_meant_as_row(data, &cells) {
                sheet.captions.push(Caption { line, text: data, is_remark: false });
            } else if is_prose(data, &cells) {
                let words = quote(data.trim());
                faults
                    .error(line, format!("{words} is not a row of numbers: start a remark with #"));
            } else {
                sheet.rows.push(Row::read(line, &cells, faults));
            }
        }
        sheet
    }
}

impl Row {
    fn read(line: usize, cells: &[&str], faults: &mut Faults) -> Self {
        let read = |(place, cell): (usize, &&str)| {
            let cause = match number(cell) {
                Ok(number) => return Some(number),
                Err(_) if cell.is_empty() => format!("cell {place} is empty: write 0 for nothing"),
                Err(why) => format!("{} {why}", quote(cell)),
            };
            faults.error(line, cause);
            None
        };
        Self { line, cells: (1..).zip(cells).map(read).collect() }
    }
}

/// A line without its Markdown fence, which may name a language.
fn unfenced(line: &str) -> &str {
    let line = line.trim();
    let inside = line.trim_matches(['`', '~']).trim();
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    match inside {
        _ if is_fence && inside.chars().all(char::is_alphabetic) => "",
        _ if is_fence || line.ends_with("```") => inside,
        _ => line,
    }
}

fn split_remark(line: &str) -> (&str, Option<&str>) {
    let is_mark = |&at: &usize| match &line[at..] {
        rest if rest.starts_with('#') => !SPREADSHEET_ERRORS.iter().any(|e| rest.starts_with(e)),
        rest => rest.starts_with("//"),
    };
    let Some(at) = line.match_indices(['#', '/']).map(|(at, _)| at).find(is_mark) else {
        return (line, None);
    };
    let (data, remark) = line.split_at(at);
    // A spreadsheet quotes a remark that has a separator in it, which leaves a quote open.
    let data = data.trim();
    let is_open = data.matches('"').count() % 2 == 1;
    let closed =
        if is_open { data.strip_suffix('"').or_else(|| data.strip_prefix('"')) } else { None };
    (closed.unwrap_or(data), Some(remark.trim_start_matches(['#', '/'])))
}

/// A line's cells, unquoted, without the empty ones at its end.
pub(super) fn cells(line: &str) -> Vec<&str> {
    // A spreadsheet that took a whole line for one cell puts quotes around all of it.
    let line = unpadded(unquoted(unpadded(line)));
    let cells: Vec<&str> = match separator(line) {
        // Editors mix tabs with spaces, so between numbers both part cells.
        Some('\t') if !line.contains(char::is_alphabetic) => {
            let mut cells = Vec::new();
            for cell in line.split('\t') {
                if cell.trim().is_empty() {
                    cells.push("");
                } else {
                    cells.extend(cell.split_whitespace());
                }
            }
            cells
        }
        Some(separator) => {
            let mut in_quotes = false;
            let parts_cells = |c| {
                in_quotes ^= c == '"';
                c == separator && !in_quotes
            };
            line.split(parts_cells).collect()
        }
        None => line.split_whitespace().collect(),
    };
    cells.into_iter().map(unquoted).collect()
}

pub(super) fn separator(line: &str) -> Option<char> {
    let line = unpadded(line);
    SEPARATORS.into_iter().find(|&separator| line.contains(separator))
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn unpadded(mut line: &str) -> &str {
    loop {
        line = line.trim_end_matches(is_padding);
        match line.strip_suffix("\"\"") {
            Some(shorter) => line = shorter,
            None => return line.trim_start(),
        }
    }
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|s| !s.contains(mark));
    inside('"').or_else(|| inside('\'')).map_or(cell, str::trim)
}

/// Reads `12`, `+012`, `12.0`, `12,0` or `1.2e1`. The error finishes a sentence about the cell.
fn number(cell: &str) -> Result<i128, &'static str> {
    const NOT_WHOLE: &str = "is not a whole number";
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (decimal, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let unsigned = decimal.strip_prefix(['+', '-']).unwrap_or(decimal);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    if whole.is_empty() || !are_digits(whole) || !are_digits(fraction) {
        let parts = cell.split(is_padding).filter(|part| !part.is_empty());
        let is_several = parts.filter(|part| are_digits(part)).count() > 1;
        let several = "is several numbers in one cell: use one kind of separator in a row";
        return Err(if is_several { several } else { NOT_WHOLE });
    }
    // An exponent may only move the point over written digits: 1.23E+03 could be 1234, rounded.
    let shift = exponent.parse().map_err(|_| NOT_WHOLE)?;
    let (moved, rest) =
        fraction.split_at_checked(shift).ok_or("may be rounded: write it with digits only")?;
    let size: u64 = format!("{whole}{moved}").parse().map_err(|_| "is too large a number")?;
    if decimal == cell && rest.len() == 3 && (1..1000).contains(&size) {
        Err("could be thousands or a fraction: write it with digits only")
    } else if rest.bytes().any(|digit| digit != b'0') {
        Err(NOT_WHOLE)
    } else {
        Ok(if cell.starts_with('-') { -i128::from(size) } else { size.into() })
    }
}

/// Tells a first row, however mistyped, from a title. In doubt it is a row, and so is reported.
fn is_meant_as_row(line: &str, cells: &[&str]) -> bool {
    let is_number = |cell: &&&str| number(cell).is_ok();
    let numbers = cells.iter().filter(is_number).count();
    let words = cells.iter().filter(|cell| !cell.is_empty()).count() - numbers;
    let starts_with_number = cells.first().filter(is_number).is_some();
    let figures = line.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let shaped_like_one = match separator(line) {
        Some(_) => starts_with_number || numbers >= 2 || (numbers == 1 && cells.len() >= 4),
        None => cells.len() == 5 && (starts_with_number || numbers >= 3),
    };
    shaped_like_one || numbers > words || figures > letters
}

/// A line among the rows that is all words gets one fault, not one for each word.
fn is_prose(line: &str, cells: &[&str]) -> bool {
    cells.len() > 1 && !line.contains(char::is_numeric)
}
