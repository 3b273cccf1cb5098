//! Files that a spreadsheet opens rightly: accents survive, and no cell is taken for a formula.

use csv::{Terminator, WriterBuilder};
use games::files::printable;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::Page;

/// Without this, Excel reads UTF-8 as the machine's own code page.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Excel shows a longer number with an exponent, and rounds one of over 15 digits.
const MAX_NUMBER_LENGTH: usize = 11;

/// A whole file, or its first rows.
pub(crate) fn csv(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> String {
    format!("{BYTE_ORDER_MARK}{}", more_csv(rows))
}

/// Rows to follow those of [`csv`].
pub(crate) fn more_csv(rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>) -> String {
    let mut writer = WriterBuilder::new();
    let mut writer = writer.flexible(true).terminator(Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        _ = writer.write_record(row.into_iter().map(|cell| escape_formula(cell.as_ref())));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Quotes do not stop a formula, and an apostrophe before it does. A lone dash, which stands for no
/// mark in Moodle, is no formula, and nor is a negative number.
fn escape_formula(cell: &str) -> String {
    let starts_a_formula = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_harmless = cell == "-" || plain_number(cell).is_some();
    let is_suspect = cell.starts_with('\t') || cell.trim_start().starts_with(starts_a_formula);
    if is_suspect && !is_harmless { format!("'{cell}") } else { cell.into() }
}

/// The number in a cell, if a spreadsheet would show it just as it is written. `007` has none.
fn plain_number(cell: &str) -> Option<f64> {
    let number: f64 = cell.parse().ok()?;
    let is_plain = number.is_finite() && number.to_string() == cell;
    if is_plain && cell.len() <= MAX_NUMBER_LENGTH { Some(number) } else { None }
}

/// A workbook of one sheet. Each cell is a plain number, or else text that stays text when it is edited.
pub(crate) fn xlsx(rows: &[Vec<String>]) -> Result<Vec<u8>, XlsxError> {
    let as_text = Format::new().set_num_format("@");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (cells, row) in rows.iter().zip(0..) {
        for (cell, column) in cells.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            match plain_number(cell) {
                Some(number) => sheet.write_number(row, column, number)?,
                None => sheet.write_string_with_format(row, column, cell, &as_text)?,
            };
        }
    }
    sheet.autofit();
    workbook.save_to_buffer()
}

/// The lines are never wrapped, so that they can be copied.
pub(crate) fn draw_csv(page: &mut Page, csv: &str) {
    for line in csv.trim_start_matches(BYTE_ORDER_MARK).lines() {
        page.line(printable(line));
    }
}
