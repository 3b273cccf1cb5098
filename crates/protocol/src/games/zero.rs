//! Set All to Zero. A board is a list of rows.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub type Grid = Vec<Vec<i16>>;

/// One cell's row, column, old value and new value.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct CellChange(pub u8, pub u8, pub i16, pub i16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ZeroOutcome {
    Won,
    Finished,
    Lost,
    Resigned,
    OutOfTime,
    Removed,
}

/// A board's part of a scene. Playing again keeps the game's id.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ZeroState {
    /// The answers to "Play again?", when that is asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<&'static str>,
    /// Its rows, with negative numbers once it is lost.
    pub board: Grid,
    pub steps: u32,
    pub target: u32,
    pub outcome: Option<ZeroOutcome>,
}

/// A bomb that was placed or taken back, with the count of steps after it.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct BombPlay {
    pub item: u8,
    pub row: u8,
    pub col: u8,
    pub steps: u32,
    pub changes: Vec<CellChange>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum ZeroEvent {
    Played(BombPlay),
    Undone(BombPlay),
    /// Every cell is zero: `won` or `finished`.
    Cleared {
        steps: u32,
        outcome: ZeroOutcome,
    },
    /// A cell is below zero.
    Lost,
    /// After `restart`, or `yes` at `again`.
    Restarted,
    /// The first hint makes the game unranked.
    Hinted,
    Ended {
        outcome: ZeroOutcome,
    },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Bomb {
    pub id: u8,
    pub name: String,
    pub cost: u32,
    pub cells: Grid,
    /// What is done to a cell with the number over it. A division rounds down.
    pub operation: BombOperation,
    /// The number in `cells` that stands for a cell which is left alone.
    pub blank: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum BombOperation {
    Subtract,
    Divide,
}

/// The first move that gave away the best result.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Slip {
    /// Counted from 1.
    pub r#move: usize,
    pub played: String,
    pub better: String,
    /// The best total still within reach after it. `null` if it lost the game.
    pub best_after: Option<u32>,
    /// As it was before the move.
    pub board: Grid,
}
