//! Someone who wants to see a game or a race.

use std::collections::HashSet;

use jiff::civil::Date;

use crate::games::Kind;
use crate::header::GameId;
use crate::player::PlayerId;

/// All that bears on whether they may.
#[derive(Clone, Debug)]
pub(crate) struct Viewer {
    pub id: PlayerId,
    pub blocked_by: HashSet<PlayerId>,
    pub refereeing: Vec<GameId>,
    pub dailies_done: Vec<(Date, Kind)>,
}
