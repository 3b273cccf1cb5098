//! What a teacher brings and takes away: the class list, and the marks.
//!
//! It only reads games and races. A mark follows the standings, so the two cannot disagree.

pub(crate) mod commands;
pub(crate) mod list;
mod screens;
pub(crate) mod sql;

use jiff::Timestamp;
use protocol::Kind;

use crate::ids::GameId;
use crate::names::{Name, NameOwner};

pub(crate) use screens::{MARK_COLUMNS, marks_csv};

/// One player's result in one finished game.
pub(crate) struct Mark {
    pub game: GameId,
    pub player: Name,
    pub name_owner: NameOwner,
    pub race: Option<GameId>,
    pub kind: Kind,
    pub name: String,
    /// This player's own, which in a shared game may not be the game's.
    pub outcome: String,
    pub score: Option<u32>,
    /// `None` outside a race or a game of Rivals.
    pub rank: Option<usize>,
    pub seconds: i64,
    pub ranked: bool,
    pub ended: Timestamp,
}
