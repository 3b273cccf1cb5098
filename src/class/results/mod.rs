//! The results of games and races, a row for each player, for a spreadsheet.
//!
//! A racer's row follows the standings, so the two cannot disagree.

mod csv;
pub(crate) mod sql;

use jiff::Timestamp;
use protocol::Kind;

use crate::ids::{GameId, PlayerId};
use crate::names::{Name, NameOwner};

pub(crate) use csv::{header, rows};

/// One player's result in one finished game.
pub(crate) struct ResultRow {
    pub game: GameId,
    pub player: PlayerId,
    pub played_as: Name,
    pub name_owner: NameOwner,
    pub race: Option<GameId>,
    pub kind: Kind,
    pub name: String,
    /// This player's own, which in a shared game may not be the game's.
    pub outcome: String,
    pub score: Option<u32>,
    /// `None` after a failure in a race, and outside a race or a game of Rivals.
    pub rank: Option<usize>,
    pub seconds: i64,
    pub ranked: bool,
    pub ended: Timestamp,
    pub round: Option<u32>,
    /// For this round, and for all that have ended.
    pub points: Option<u32>,
    pub total: Option<u32>,
}
