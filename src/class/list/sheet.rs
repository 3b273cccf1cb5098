//! A list's rows and cells, just as they were written.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::{Reader, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use games::files::text;
use net::clean;

use super::{headings, xlsx};

pub(crate) const MAX_BYTES: usize = 1 << 20;
/// Room for the most pupils, with titles and totals.
const MAX_ROWS: usize = 2_100;
pub(crate) const MAX_COLUMNS: usize = 500;
/// An `.xlsx` can repeat one long text in every cell at no cost to its size.
const MAX_TEXT_BYTES: usize = 2 * MAX_BYTES;
const MAX_LABEL_CHARS: usize = 60;

/// Of two that suit a file equally well, the later is taken.
const SEPARATORS: [u8; 4] = *b"|,;\t";
/// The headings are looked for in this many rows, and so is the separator.
pub(super) const TOP_ROWS: usize = 20;

#[derive(Default)]
pub(crate) struct Sheet {
    /// None of them is blank.
    pub rows: Vec<Row>,
    /// The one that it was read in, if that had to be guessed.
    pub encoding: Option<&'static str>,
    text_bytes: usize,
}

pub(crate) struct Row {
    /// Its number in the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("The list is over {} MiB, the most for one.", MAX_BYTES >> 20));
        }
        let sheet =
            if xlsx::is_zipped(bytes) { xlsx::read(bytes)? } else { Self::from_text(bytes)? };
        if sheet.rows.is_empty() {
            return Err("There are no names in the list.".into());
        }
        Ok(sheet)
    }

    fn from_text(bytes: &[u8]) -> Result<Self, String> {
        let (written, encoding) = characters(bytes);
        // DOS ends a file with Ctrl-Z.
        let written =
            written.trim_end_matches(['\x1a', '\0']).replace("\r\n", "\n").replace('\r', "\n");
        if text::is_a_document(bytes) || written.contains('\0') {
            return Err("That is neither CSV nor .xlsx, or it has a password. Save it as one of those, with none.".into());
        }
        if let Some(lost) = written.find(char::REPLACEMENT_CHARACTER) {
            let line = written[..lost].split('\n').count();
            return Err(format!(
                "Row {line} has a damaged letter. Mend it, or export the list again."
            ));
        }
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
        let mut sheet = Self::default();
        if !is_unicode && !bytes.is_ascii() {
            sheet.encoding = Some(encoding.name());
        }
        let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(&written, separator));
        for row in rows(&written, separator.unwrap_or(b',')) {
            sheet.push(row)?;
        }
        // A quote that is never closed takes every later row into its cell.
        let has_an_odd_quote = written.matches('"').count() % 2 == 1;
        let runs_on = |row: &&Row| row.cells.iter().any(|cell| cell.trim_end().contains('\n'));
        match sheet.rows.iter().find(runs_on) {
            Some(row) if has_an_odd_quote => {
                Err(format!("Row {} has a quotation mark that is never closed.", row.line))
            }
            _ => Ok(sheet),
        }
    }

    pub(super) fn push(&mut self, mut row: Row) -> Result<(), String> {
        for cell in &mut row.cells {
            cell.retain(|c| !c.is_control() || c == '\n' || c == '\t');
            self.text_bytes += cell.len();
        }
        if row.is_filler() {
            return Ok(());
        }
        check_size(self.rows.len() + 1, row.width(), self.text_bytes)?;
        row.cells.truncate(MAX_COLUMNS);
        self.rows.push(row);
        Ok(())
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(Row::width).max().unwrap_or(0)
    }

    /// The place among `rows` of the one that has headings that we know. A title may pass for the
    /// heading of one column, so the widest is taken.
    pub(super) fn header(&self) -> Option<usize> {
        let top = self.rows.iter().enumerate().take(TOP_ROWS);
        let headers = top.filter(|(_, row)| headings::is_header(&row.cells));
        headers.rev().max_by_key(|(_, row)| row.filled().count()).map(|(place, _)| place)
    }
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

pub(super) fn check_size(rows: usize, columns: usize, text_bytes: usize) -> Result<(), String> {
    if rows > MAX_ROWS {
        Err(format!("The list has over {MAX_ROWS} rows. Load it in parts."))
    } else if columns > MAX_COLUMNS {
        Err(format!("The list has over {MAX_COLUMNS} columns, the most for one."))
    } else if text_bytes > MAX_TEXT_BYTES {
        Err(format!("The list holds over {} MiB of text, the most for one.", MAX_TEXT_BYTES >> 20))
    } else {
        Ok(())
    }
}

impl Row {
    /// A cell with its spaces tidied. One past the row's end is empty.
    pub(crate) fn cell(&self, column: usize) -> String {
        self.cells.get(column).map(|cell| clean(cell)).unwrap_or_default()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// Up to its last cell that holds anything.
    pub(super) fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
    }

    pub(crate) fn written(&self) -> Vec<String> {
        self.cells[..self.width()].to_vec()
    }

    /// Enough of it to know it by.
    pub(crate) fn label(&self) -> String {
        clean(&Vec::from_iter(self.filled()).join(", ")).chars().take(MAX_LABEL_CHARS).collect()
    }

    /// A blank row, a Markdown fence, or the line in which Excel is told the separator.
    fn is_filler(&self) -> bool {
        self.filled()
            .next()
            .is_none_or(|first| first.starts_with("```") || first.starts_with("sep="))
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // A flexible reader of text in memory has no error to give.
    reader(text, separator).into_records().flatten().filter_map(move |record| {
        // A record's position is that of any blank lines before it.
        let start = record.position()?;
        let blanks = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let line = start.line() as usize + blanks.count();
        Some(Row { line, cells: record.iter().map(String::from).collect() })
    })
}

/// How well a separator suits a file: by how many cells it gives a header that we know or, with
/// none, by how many rows it splits alike.
fn fit(text: &str, separator: u8) -> (usize, usize) {
    let top = Vec::from_iter(rows(text, separator).filter(|row| !row.is_filler()).take(TOP_ROWS));
    let headers = top.iter().filter(|row| headings::is_header(&row.cells));
    if let Some(widest) = headers.map(|row| row.cells.len()).max() {
        return (widest, 0);
    }
    let mut rows_by_length = HashMap::new();
    for row in top.iter().filter(|row| row.cells.len() > 1) {
        *rows_by_length.entry(row.cells.len()).or_insert(0) += 1;
    }
    (0, rows_by_length.into_values().max().unwrap_or(0))
}
