//! Cuts a line into cells, whichever separator and quotes it has.

/// In the order they are looked for: beside a semicolon, a comma is a decimal mark.
const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];

/// A line's cells, unquoted, without the empty ones at its end.
pub(super) fn split(line: &str) -> Vec<&str> {
    split_preferring(line, None)
}

/// The same, at the `known` separator if the line has it. Any other is then part of a cell.
pub(super) fn split_preferring(line: &str, known: Option<char>) -> Vec<&str> {
    // A spreadsheet that took a whole line for one cell puts quotes around all of it.
    let line = unpadded(unquoted(unpadded(line)));
    let cells = match known.filter(|&known| line.contains(known)).or_else(|| separator(line)) {
        Some('\t') if !line.contains(char::is_alphabetic) => split_at_tabs_and_spaces(line),
        Some(separator) => split_outside_quotes(line, separator),
        None => line.split_whitespace().collect(),
    };
    cells.into_iter().map(unquoted).collect()
}

/// Editors mix the two, so both separate numbers. Two tabs in a row still leave an empty cell.
fn split_at_tabs_and_spaces(line: &str) -> Vec<&str> {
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

fn split_outside_quotes(line: &str, separator: char) -> Vec<&str> {
    let mut in_quotes = false;
    let ends_a_cell = |c| {
        if c == '"' {
            in_quotes = !in_quotes;
        }
        c == separator && !in_quotes
    };
    line.split(ends_a_cell).collect()
}

pub(super) fn separator(line: &str) -> Option<char> {
    let line = unpadded(line);
    SEPARATORS.into_iter().find(|&separator| line.contains(separator))
}

pub(super) fn is_padding(c: char) -> bool {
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
