//! CSV that a spreadsheet opens rightly: accents survive, and no cell is taken for a formula.

use csv::{Terminator, WriterBuilder};

/// Without this, Excel reads UTF-8 as the machine's own code page.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The start of a file.
pub(crate) fn header(columns: &[&str]) -> String {
    format!("{BYTE_ORDER_MARK}{}\r\n", columns.join(","))
}

pub(crate) fn rows<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        // Writing rows of one length to memory cannot fail.
        _ = writer.write_record(row.map(escape_formula));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Quotes do not stop a formula, and an apostrophe before it does.
fn escape_formula(cell: String) -> String {
    let starts_a_formula = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];
    if cell.starts_with(starts_a_formula) { format!("'{cell}") } else { cell }
}
