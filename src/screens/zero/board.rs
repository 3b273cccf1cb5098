//! A board's numbers, drawn or read aloud.

use std::collections::BTreeMap;
use std::ops::Range;

use games::words::list;
use games::zero::{Board, Change};
use protocol::{Code, Refusal, Topic};

use crate::screens::{Ink, Output, Page};

/// The row numbers and the bar after them.
const MARGIN: usize = 4;
/// Between a board and what stands beside it.
const SPACE: usize = 6;

fn heard(value: i16) -> String {
    if value < 0 { "below zero".into() } else { value.to_string() }
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

fn cell_width(board: &Board) -> usize {
    let highest = board.cells().iter().copied().max().unwrap_or(0).max(0) as usize;
    1 + digits(highest.max(board.width() - 1))
}

/// The board's width in columns, with the gap to its right.
pub(super) fn width_of(board: &Board) -> usize {
    MARGIN + board.width() * cell_width(board) + SPACE
}

/// The whole board, with the lines of an `aside` to its right.
pub(super) fn draw_board_beside(page: &mut Page, board: &Board, aside: &[(Ink, String)]) {
    let mut aside = aside.iter();
    draw_band(page, board, 0..board.width(), |page| {
        if let Some((ink, line)) = aside.next() {
            page.pad(SPACE);
            page.put_in(*ink, line);
        }
        page.end_line();
    });
    for (ink, line) in aside {
        page.pad(width_of(board));
        page.line(page.ink(*ink, line));
    }
}

pub(super) fn draw_board(page: &mut Page, board: &Board) {
    if page.style.reader {
        return board.rows().enumerate().for_each(|(number, row)| page.say(read_row(number, row)));
    }
    let cell = cell_width(board);
    // A board wider than the window is drawn in bands of columns.
    let band = ((page.width() - MARGIN) / cell).max(1);
    for first in (0..board.width()).step_by(band) {
        page.gap_if_roomy();
        draw_band(page, board, first..board.width().min(first + band), |page| page.end_line());
    }
}

fn draw_band(
    page: &mut Page,
    board: &Board,
    cols: Range<usize>,
    mut end_line: impl FnMut(&mut Page),
) {
    let cell = cell_width(board);
    // Every move draws a board, and `itoa` writes its numbers at a fraction of the cost of `fmt`.
    let mut digits = itoa::Buffer::new();
    page.pad(MARGIN);
    for col in cols.clone() {
        align_right(page, cell, Ink::Plain, digits.format(col));
    }
    end_line(page);
    page.pad(MARGIN);
    page.put_str(&"-".repeat(cols.len() * cell));
    end_line(page);
    for (number, row) in board.rows().enumerate() {
        align_right(page, MARGIN - 1, Ink::Plain, digits.format(number));
        page.put_str("|");
        for &value in &row[cols.clone()] {
            let (ink, shown) = match value {
                ..0 => (Ink::Bad, "X"),
                0 => (Ink::Faint, "0"),
                1.. => (Ink::Plain, digits.format(value)),
            };
            align_right(page, cell, ink, shown);
        }
        end_line(page);
    }
}

fn align_right(page: &mut Page, width: usize, ink: Ink, text: &str) {
    page.pad(width.saturating_sub(text.len()));
    page.put_in(ink, text);
}

fn read_row(number: usize, row: &[i16]) -> String {
    if row.iter().all(|&value| value == 0) {
        return format!("Row {number} is all zero.");
    }
    let values: Vec<String> = row.iter().map(|&value| heard(value)).collect();
    format!("Row {number}: {}.", values.join(", "))
}

pub(super) fn read_changes(page: &mut Page, changes: &[Change]) {
    if changes.is_empty() {
        page.say("Nothing changes.");
    }
    for row in changes.chunk_by(|a, b| a.0 == b.0) {
        // Cells that end up alike are told together, which halves what there is to hear.
        let mut by_value: BTreeMap<i16, Vec<u8>> = BTreeMap::new();
        for &Change(_, col, _, new) in row {
            by_value.entry(new.max(-1)).or_default().push(col);
        }
        let parts = by_value.into_iter().map(|(value, cols)| match cols[..] {
            [col] => format!("column {col} is now {}", heard(value)),
            _ => format!("columns {} are now {}", list(cols, "and"), heard(value)),
        });
        page.say(format!("Row {}: {}.", row[0].0, parts.collect::<Vec<_>>().join("; ")));
    }
}

pub(crate) fn draw_row(out: &mut Output, board: &Board, typed: &str) -> Result<(), Refusal> {
    let row = typed.parse().ok().and_then(|number| Some((number, board.rows().nth(number)?)));
    let (number, row) = row.ok_or_else(|| {
        Code::Usage
            .because(format!("The rows are 0 to {}.", board.height() - 1))
            .advise("Try 'row 0'.")
    })?;
    out.tell(Topic::Row { row: number, cells: row.into() }, read_row(number, row));
    Ok(())
}
