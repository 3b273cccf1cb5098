//! One player's result in one finished game, as a teacher takes it to a spreadsheet.

use jiff::Timestamp;

use super::{GameId, NameOwner};
use crate::games::Kind;
use crate::identity::Name;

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
    /// In a race, or in Rivals.
    pub rank: Option<usize>,
    pub seconds: i64,
    pub ranked: bool,
    pub ended: Timestamp,
}
