//! What is stored of a crowd's quest, beyond what every game has.

use crate::db::{Db, Result};
use crate::ids::GameId;

pub(super) fn unfinished_house_quest(db: &Db) -> Result<Option<GameId>> {
    let sql = "SELECT id FROM games INDEXED BY crowds_going_on
               WHERE crowd IS NOT NULL AND outcome IS NULL AND crowd = 'house' ORDER BY id DESC LIMIT 1";
    db.value(sql, [])
}

/// From now on the quest is kept, as any other game is.
pub(super) fn note_voted(db: &Db, game: GameId) -> Result<()> {
    db.run("UPDATE games SET voted = 1 WHERE id = ?1", [game]).map(drop)
}
