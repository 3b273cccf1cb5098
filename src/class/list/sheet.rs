//! A list's rows and cells, just as they were written.

use net::clean;

use super::{delimited, xlsx};

pub(crate) const MAX_BYTES: usize = 1 << 20;
/// Room for the most pupils, with titles and totals.
const MAX_ROWS: usize = 2_100;
pub(crate) const MAX_COLUMNS: usize = 500;
/// An `.xlsx` can repeat one long text in every cell at no cost to its size.
const MAX_TEXT_BYTES: usize = 2 * MAX_BYTES;
const MAX_LABEL_CHARS: usize = 60;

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
            if xlsx::is_zipped(bytes) { xlsx::read(bytes)? } else { delimited::read(bytes)? };
        if sheet.rows.is_empty() {
            return Err("There are no names in the list.".into());
        }
        Ok(sheet)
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
    pub(super) fn is_filler(&self) -> bool {
        self.filled()
            .next()
            .is_none_or(|first| first.starts_with("```") || first.starts_with("sep="))
    }
}
