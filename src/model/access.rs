//! All that bears on which games and races one player may see.

use std::collections::HashSet;

use jiff::civil::Date;

use super::GameId;
use crate::games::Kind;
use crate::player::PlayerId;

#[derive(Clone, Debug)]
pub(crate) struct Access {
    pub player: PlayerId,
    pub blocked_by: HashSet<PlayerId>,
    /// The races in which this player may see every racer's game.
    pub refereeing: Vec<GameId>,
    /// A daily game is hidden only on its own day.
    pub today: Date,
    /// The daily games that this player has finished, and so may see others play.
    pub dailies_done: Vec<(Date, Kind)>,
}
