//! Reads a sheet's rows as a board: its height, its width, its rows and its target.

use super::Faults;
use super::sheet::Row;
use crate::words::count;
use crate::zero::{Board, MAX_SIDE, MAX_VALUE, Puzzle};

/// Cells of one line, which may be the whole line or a part.
#[derive(Clone, Copy)]
struct Piece<'a> {
    line: usize,
    cells: &'a [Option<i128>],
}

pub(super) fn read(rows: &[Row], faults: &mut Faults) -> Option<Puzzle> {
    let lines: Vec<Piece> =
        rows.iter().map(|row| Piece { line: row.line, cells: &row.cells }).collect();
    let last_line = lines.last()?.line;
    let (height, width, rest) = split_off_size(&lines, faults)?;
    let height = side(height, "height", faults);
    let width = side(width, "width", faults);
    let height = height?;
    let width = width?;
    let rest =
        if rows.len() == 1 { cut_into_rows(*rest.first()?, height, width, faults)? } else { rest };

    // A lone number at the end is the target, even when rows are missing before it.
    let ends_in_target = width > 1 && rest.last().is_some_and(|last| last.cells.len() == 1);
    let rows_given = if ends_in_target { rest.len() - 1 } else { rest.len() };
    let (grid, tail) = rest.split_at(height.min(rows_given));
    let values: Vec<_> = grid.iter().map(|&row| values(row, width, faults)).collect();
    if grid.len() < height {
        let has = count(grid.len(), "row");
        faults.error(last_line, format!("the board has {has}, and its height is {height}"));
    }
    let target = target(tail, last_line, height, faults);
    let board = Board::try_from(values.into_iter().collect::<Option<Vec<_>>>()?).ok()?;
    Some(Puzzle { board, target: target? })
}

/// Whether a lone row is, give or take a number, as long as its first two say a board is.
pub(super) fn nearly_fills_one_line(row: &Row) -> bool {
    let [Some(height @ 1..=99), Some(width @ 1..=99), ..] = row.cells[..] else { return false };
    (height * width + 3).abs_diff(row.cells.len() as i128) <= 1
}

/// The height, the width, and all that follows them.
fn split_off_size<'a>(
    lines: &[Piece<'a>],
    faults: &mut Faults,
) -> Option<(Piece<'a>, Piece<'a>, Vec<Piece<'a>>)> {
    let (line, cause) = match *lines {
        [whole] if whole.cells.len() >= 2 => {
            return Some((whole.part(0, 1), whole.part(1, 2), vec![whole.part(2, usize::MAX)]));
        }
        [size, ref rest @ ..] if size.cells.len() == 2 => {
            return Some((size.part(0, 1), size.part(1, 2), rest.to_vec()));
        }
        [height, width, ref rest @ ..] if height.cells.len() == 1 && width.cells.len() == 1 => {
            return Some((height, width, rest.to_vec()));
        }
        [height] => (height.line, "the width is missing after the height".into()),
        [height, next, ..] if height.cells.len() == 1 => {
            (next.line, format!("the width belongs here, alone, and there are {}", next.amount()))
        }
        [first, ..] => {
            let has = first.amount();
            (
                first.line,
                format!("a board starts with its height and width, and this row has {has}"),
            )
        }
        [] => return None,
    };
    faults.error(line, cause);
    None
}

/// Cuts what follows the size, in a file of one line, into rows and a target.
fn cut_into_rows<'a>(
    rest: Piece<'a>,
    height: usize,
    width: usize,
    faults: &mut Faults,
) -> Option<Vec<Piece<'a>>> {
    let area = height * width;
    if rest.cells.len() < area {
        let needs = format!("a {height}x{width} board needs {} and a target", count(area, "value"));
        faults.error(rest.line, format!("{needs}, and its size is followed by {}", rest.amount()));
        return None;
    }
    let mut rows: Vec<_> =
        (0..height).map(|row| rest.part(row * width, (row + 1) * width)).collect();
    if rest.cells.len() > area {
        rows.push(rest.part(area, usize::MAX));
    }
    Some(rows)
}

fn side(piece: Piece, name: &str, faults: &mut Faults) -> Option<usize> {
    let written = piece.first()?;
    let side = usize::try_from(written).ok().filter(|side| (1..=MAX_SIDE).contains(side));
    if side.is_none() {
        faults.error(piece.line, format!("the {name} is {written}, and must be 1 to {MAX_SIDE}"));
    }
    side
}

fn values(row: Piece, width: usize, faults: &mut Faults) -> Option<Vec<i16>> {
    if row.cells.len() != width {
        let cause = format!("this row has {}, and the board's width is {width}", row.amount());
        faults.error(row.line, cause);
    }
    let value = |&cell: &Option<i128>| {
        let written = cell?;
        let value = i16::try_from(written).ok().filter(|value| (0..=MAX_VALUE).contains(value));
        if value.is_none() {
            faults.error(row.line, format!("the value {written} is outside 0 to 9,999"));
        }
        value
    };
    // Collected twice so that one bad value does not hide the next.
    row.cells.iter().map(value).collect::<Vec<_>>().into_iter().collect()
}

/// Reads what follows the last row, which should be the target and no more.
fn target(tail: &[Piece], last_line: usize, height: usize, faults: &mut Faults) -> Option<u32> {
    if tail.is_empty() {
        faults.error(last_line, "the target is missing: end the file with the number of steps");
        return None;
    }
    let place = tail.iter().position(|piece| piece.cells.len() == 1).unwrap_or(tail.len() - 1);
    let target = tail[place];
    let rows = count(height, "row");
    for extra in &tail[..place] {
        faults.error(extra.line, format!("this row is left over: the height says {rows}"));
    }
    for extra in &tail[place + 1..] {
        faults.error(extra.line, format!("this is left over after {rows} and the target"));
    }
    let cause = match (target.cells.len(), target.first()?) {
        (1, steps) if let Ok(steps) = u32::try_from(steps) => return Some(steps),
        (1, steps @ ..0) => format!("the target is {steps}, and cannot be negative"),
        (1, steps) => format!("the target of {steps} steps is too large"),
        _ => format!(
            "after {rows} comes the target alone, and here are {}: the rest is left over",
            target.amount()
        ),
    };
    faults.error(target.line, cause);
    None
}

impl Piece<'_> {
    fn part(self, from: usize, to: usize) -> Self {
        Self { cells: self.cells.get(from..to.min(self.cells.len())).unwrap_or_default(), ..self }
    }

    fn first(self) -> Option<i128> {
        *self.cells.first()?
    }

    fn amount(self) -> String {
        count(self.cells.len(), "number")
    }
}
