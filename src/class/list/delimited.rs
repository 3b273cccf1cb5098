//! The sheet in a text file, whatever its separator and its encoding.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use games::files::text;

use super::top::TOP_ROWS;
use super::{Row, Sheet, headings};

/// Of two that suit a file equally well, the later is taken.
const SEPARATORS: [u8; 4] = *b"|,;\t";

pub(super) fn read(bytes: &[u8]) -> Result<Sheet, String> {
    let (written, encoding) = characters(bytes);
    // DOS ends a file with Ctrl-Z.
    let written =
        written.trim_end_matches(['\x1a', '\0']).replace("\r\n", "\n").replace('\r', "\n");
    if text::is_a_document(bytes) {
        let cause = "That is neither CSV nor .xlsx, or it has a password.";
        return Err(format!("{cause} Save it as one of those, with none."));
    }
    if let Some(line) = line_with('\0', &written) {
        return Err(format!(
            "Row {line} has a NUL byte, so the file is damaged, or is neither CSV nor .xlsx. Export the list again."
        ));
    }
    if let Some(line) = line_with(char::REPLACEMENT_CHARACTER, &written) {
        return Err(format!("Row {line} has a damaged letter. Mend it, or export the list again."));
    }
    let mut sheet = Sheet::default();
    if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) && !bytes.is_ascii() {
        sheet.encoding = Some(encoding.name());
    }
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(&written, separator));
    for (row, source) in rows(&written, separator.unwrap_or(b',')) {
        if row.cells.iter().any(|cell| has_run_on(cell, source)) {
            return Err(format!("Row {} has a quotation mark that is never closed.", row.line));
        }
        sheet.push(row)?;
    }
    Ok(sheet)
}

/// The first line that has `wanted`, counted from 1.
fn line_with(wanted: char, text: &str) -> Option<usize> {
    text.lines().position(|line| line.contains(wanted)).map(|place| place + 1)
}

/// The detector takes a lone `Иван` for `Èâàí`, though no Western word is all accented letters.
fn characters(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let (written, encoding) = text::characters(bytes, None);
    let is_all_accents =
        |word: &str| word.chars().count() > 2 && !word.bytes().any(|it| it.is_ascii());
    if encoding == WINDOWS_1252 && written.split(|c: char| !c.is_alphabetic()).any(is_all_accents) {
        return (WINDOWS_1251.decode(bytes).0, WINDOWS_1251);
    }
    (written, encoding)
}

/// Each row, with the text that it was read from.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (Row, &str)> {
    let mut reader = ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        // A flexible reader of text in memory has no error to give.
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        let source = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        let blank_lines = source.bytes().take_while(|&byte| byte == b'\n').count();
        let cells = record.iter().map(String::from).collect();
        Some((Row { line: start.line() as usize + blank_lines, cells }, source))
    })
}

/// A stray quote takes the rows after it into its cell. A cell that is meant to have several lines
/// stands in quotes from its start to its end.
fn has_run_on(cell: &str, source: &str) -> bool {
    cell.trim_end().contains('\n')
        && !source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}

/// How well a separator suits a file: by how many cells it gives a header that we know or, with
/// none, by how many rows it splits alike.
fn fit(text: &str, separator: u8) -> (usize, usize) {
    let top = Vec::from_iter(
        rows(text, separator).map(|(row, _)| row).filter(|row| !row.is_filler()).take(TOP_ROWS),
    );
    let headers =
        top.iter().filter(|row| row.cells.iter().any(|cell| headings::is_of_a_name(cell)));
    if let Some(widest) = headers.map(|row| row.cells.len()).max() {
        return (widest, 0);
    }
    let mut rows_by_length = HashMap::new();
    for row in top.iter().filter(|row| row.cells.len() > 1 && !is_one_name(row)) {
        *rows_by_length.entry(row.cells.len()).or_insert(0) += 1;
    }
    (0, rows_by_length.into_values().max().unwrap_or(0))
}

/// `Lee, Ann` is typed with a space after its comma, which no program writes between cells.
fn is_one_name(row: &Row) -> bool {
    matches!(&row.cells[..], [_, first] if first.starts_with(' '))
        && !row.label().contains(char::is_numeric)
}
