//! A board of numbers, and what an item does to it.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::Item;

pub const MAX_SIDE: usize = 32;
pub(crate) const MAX_VALUE: i16 = 9_999;

/// A board as it starts, and the steps to clear it in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub board: Board,
    pub target: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Vec<i16>>")]
pub struct Board {
    width: usize,
    cells: Vec<i16>,
}

/// An item with its top-left corner on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    pub item: Item,
    pub row: u8,
    pub col: u8,
}

/// One cell's row, column, old value and new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change(pub u8, pub u8, pub i16, pub i16);

impl Board {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Every value, row by row.
    pub fn cells(&self) -> &[i16] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i16]> {
        self.cells.chunks(self.width)
    }

    pub(super) fn is_clear(&self) -> bool {
        self.cells.iter().all(|&value| value == 0)
    }

    pub(super) fn is_ruined(&self) -> bool {
        self.cells.iter().any(|&value| value < 0)
    }

    /// The last row and column that `item`'s corner can go on, if it fits at all.
    pub(super) fn last_corner(&self, item: Item) -> Option<(usize, usize)> {
        Some((self.height().checked_sub(item.side())?, self.width.checked_sub(item.side())?))
    }

    /// Every placement that stays on the board: item by item, and each in reading order.
    pub(super) fn placements(&self) -> impl Iterator<Item = Placement> + use<'_> {
        let fitting = Item::all().filter_map(|item| Some((item, self.last_corner(item)?)));
        fitting.flat_map(|(item, (last_row, last_col))| {
            (0..=last_row as u8).flat_map(move |row| {
                (0..=last_col as u8).map(move |col| Placement { item, row, col })
            })
        })
    }

    /// The cells that a placement changes, or `None` if it hangs over the edge.
    pub fn changes(&self, Placement { item, row, col }: Placement) -> Option<Vec<Change>> {
        let top = usize::from(row);
        let left = usize::from(col);
        let (last_row, last_col) = self.last_corner(item)?;
        if top > last_row || left > last_col {
            return None;
        }
        let changes = item.cells().map(|(down, across, number)| {
            let row = top + down;
            let col = left + across;
            let value = self.cells[row * self.width + col];
            Change(row as u8, col as u8, value, item.strike(value, number))
        });
        Some(changes.filter(|Change(.., old, new)| old != new).collect())
    }

    pub fn change(&mut self, changes: &[Change]) {
        for &Change(row, col, _, new) in changes {
            if let Some(cell) = self.cells.get_mut(usize::from(row) * self.width + usize::from(col))
            {
                *cell = new;
            }
        }
    }

    /// The board after a placement, or `None` if it hangs over the edge.
    pub fn after(&self, placement: Placement) -> Option<Self> {
        let mut next = self.clone();
        next.change(&self.changes(placement)?);
        Some(next)
    }
}

impl TryFrom<Vec<Vec<i16>>> for Board {
    type Error = &'static str;

    fn try_from(rows: Vec<Vec<i16>>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, Vec::len);
        let cells = rows.concat();
        if ![rows.len(), width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Err("a board's sides are 1 to 32")
        } else if rows.iter().any(|row| row.len() != width) {
            Err("a board's rows are all one length")
        } else if !cells.iter().all(|value| (0..=MAX_VALUE).contains(value)) {
            Err("a board's values are 0 to 9,999")
        } else {
            Ok(Self { width, cells })
        }
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// The line that a player types.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.item.id(), self.row, self.col)
    }
}

impl From<Change> for protocol::CellChange {
    fn from(Change(row, col, old, new): Change) -> Self {
        Self(row, col, old, new)
    }
}
