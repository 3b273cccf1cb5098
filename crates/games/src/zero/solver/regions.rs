//! Splits a board into parts that no item can strike together, so that each is solved alone.

use crate::zero::{Board, Change};

/// How far apart two cells under one SuperBomb can be. A wider Bomb needs an unbroken ring.
const REACH: u8 = 2;

/// For each region, the board with every other region at zero.
pub(super) fn regions(board: &Board) -> Vec<Board> {
    let mut unclaimed: Vec<Change> = (board.rows().zip(0..))
        .flat_map(|(values, row)| {
            values.iter().zip(0..).map(move |(&value, col)| Change(row, col, 0, value))
        })
        .filter(|&Change(.., value)| value > 0)
        .collect();
    let mut blank = board.clone();
    blank.change(&Vec::from_iter(unclaimed.iter().map(|&Change(r, c, ..)| Change(r, c, 0, 0))));

    let mut regions = Vec::new();
    while let Some(first) = unclaimed.pop() {
        let mut region = blank.clone();
        let mut frontier = vec![first];
        while let Some(cell @ Change(row, col, ..)) = frontier.pop() {
            region.change(&[cell]);
            frontier.extend(unclaimed.extract_if(.., |&mut Change(r, c, ..)| {
                r.abs_diff(row) <= REACH && c.abs_diff(col) <= REACH
            }));
        }
        regions.push(region);
    }
    regions.reverse();
    regions
}
