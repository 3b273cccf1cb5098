//! The nine Bombs and SuperBombs.

use std::fmt;

use serde::{Deserialize, Serialize};

const FIRST_SUPER_BOMB: u8 = 6;

/// A Bomb's numbers are subtracted, and a SuperBomb's are divided by.
const SHAPES: [&[&[i16]]; 9] = [
    &[&[1, 1, 1, 1], &[1, 0, 0, 1], &[1, 0, 0, 1], &[1, 1, 1, 1]],
    &[&[1, 1, 1], &[1, 0, 1], &[1, 1, 1]],
    &[&[1, 0, 1], &[0, 1, 0], &[1, 0, 1]],
    &[&[0, 1, 0], &[1, 2, 1], &[0, 1, 0]],
    &[&[1, 1], &[1, 1]],
    &[&[1]],
    &[&[2, 2, 2], &[2, 1, 2], &[2, 2, 2]],
    &[&[2, 2, 2], &[2, 2, 2], &[2, 2, 2]],
    &[&[1, 2, 1], &[2, 2, 2], &[1, 2, 1]],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Item(u8);

impl Item {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SHAPES.len() as u8).map(Self)
    }

    pub fn id(self) -> u8 {
        self.0
    }

    pub fn is_super(self) -> bool {
        self.0 >= FIRST_SUPER_BOMB
    }

    pub fn cost(self) -> u32 {
        if self.is_super() { 2 } else { 1 }
    }

    pub fn shape(self) -> &'static [&'static [i16]] {
        SHAPES[usize::from(self.0)]
    }

    /// Every item is square.
    pub fn side(self) -> usize {
        self.shape().len()
    }

    /// The number in its shape that leaves a cell as it is.
    pub fn blank(self) -> i16 {
        if self.is_super() { 1 } else { 0 }
    }

    /// The row, column and number of each cell that does something.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize, i16)> {
        let blank = self.blank();
        self.shape().iter().enumerate().flat_map(move |(row, numbers)| {
            let cells = numbers.iter().enumerate().map(move |(col, &number)| (row, col, number));
            cells.filter(move |&(.., number)| number != blank)
        })
    }

    /// What is left of `value` under one of this item's numbers.
    pub(super) fn strike(self, value: i16, number: i16) -> i16 {
        if self.is_super() { value.div_euclid(number) } else { value.saturating_sub(number) }
    }
}

impl TryFrom<u8> for Item {
    type Error = &'static str;

    fn try_from(id: u8) -> Result<Self, Self::Error> {
        Self::all().find(|item| item.0 == id).ok_or("the items are 0 to 8")
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.is_super() { "SuperBomb" } else { "Bomb" }, self.0)
    }
}
