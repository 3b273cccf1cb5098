//! A board as the search sees it: the cells above zero, and the placements that can matter.

use std::collections::HashSet;

use crate::zero::{Board, Placement};

/// A placement, and the cells that it strikes.
pub(super) struct Stamp {
    pub placement: Placement,
    pub hits: Vec<Hit>,
}

/// One of an item's numbers, over a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hit {
    pub cell: usize,
    pub number: u32,
}

pub(super) struct Field {
    pub values: Vec<u32>,
    pub bombs: Vec<Stamp>,
    pub supers: Vec<Stamp>,
}

impl Field {
    pub(super) fn new(board: &Board) -> Self {
        let mut values = Vec::new();
        let mut enrol = |value: i16| {
            values.push(value.unsigned_abs().into());
            values.len() - 1
        };
        let cells: Vec<Option<usize>> =
            board.cells().iter().map(|&value| (value > 0).then(|| enrol(value))).collect();

        let mut bombs = Vec::new();
        let mut supers = Vec::new();
        let mut halved = HashSet::new();
        for placement in board.placements() {
            let hits = footprint(board, placement).map(|(at, number)| {
                Some(Hit { cell: cells[at]?, number: number.unsigned_abs().into() })
            });
            if placement.item.is_super() {
                // SuperBombs that differ only over zeros are one and the same.
                let hits: Vec<Hit> = hits.flatten().collect();
                if !hits.is_empty() && halved.insert(hits.clone()) {
                    supers.push(Stamp { placement, hits });
                }
            } else if let Some(hits) = hits.collect() {
                bombs.push(Stamp { placement, hits });
            }
        }
        // Values only fall, so a Bomb that does not fit now never will.
        bombs.retain(|bomb| bomb.fits(&values));
        Self { values, bombs, supers }
    }
}

impl Stamp {
    /// Whether this Bomb takes none of `values` below zero.
    pub(super) fn fits(&self, values: &[u32]) -> bool {
        self.hits.iter().all(|hit| hit.number <= values[hit.cell])
    }

    /// What one of its hits leaves of `value`, or `None` for less than zero.
    pub(super) fn leaves(&self, hit: Hit, value: u32) -> Option<u32> {
        if self.placement.item.is_super() { Some(value / 2) } else { value.checked_sub(hit.number) }
    }

    pub(super) fn strike(&self, values: &mut [u32]) {
        for &hit in &self.hits {
            values[hit.cell] = self.leaves(hit, values[hit.cell]).unwrap_or(0);
        }
    }

    pub(super) fn covers(&self, cell: usize) -> bool {
        self.hits.iter().any(|hit| hit.cell == cell)
    }
}

/// Where in `board.cells()` each of a placement's numbers falls.
fn footprint(
    board: &Board,
    Placement { item, row, col }: Placement,
) -> impl Iterator<Item = (usize, i16)> + use<> {
    let width = board.width();
    let corner = usize::from(row) * width + usize::from(col);
    item.cells().map(move |(down, across, number)| (corner + down * width + across, number))
}
