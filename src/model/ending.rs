//! How a finished quest or board went for one of its players.

use serde::Serialize;

use super::GameId;
use crate::games::Kind;
use crate::scores::ScoreRow;

/// The fields are sent to bots as they are: add to them, and never rename one.
#[derive(Serialize)]
pub(crate) struct Ending {
    pub game: GameId,
    pub kind: Kind,
    pub name: String,
    pub score: Option<u32>,
    pub won: bool,
    /// Whether it could enter the scores.
    pub ranked: bool,
    /// It is the ranked attempt at a daily, so `score` is that of its first try.
    #[serde(skip)]
    pub is_first_try: bool,
    /// Of the player's other games on this course, ranked or not.
    pub earlier_best: Option<u32>,
    /// Their row in the course's scores.
    pub own: Option<ScoreRow>,
    /// What `next` would play: a name, or `new` and a level.
    pub next: String,
}
