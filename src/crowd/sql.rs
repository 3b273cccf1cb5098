//! What is stored of a crowd's quest, beyond what every game has.

use std::time::Duration;

use crate::db::values::micros;
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::table;

pub(super) fn unfinished_house_quest(db: &Db) -> Result<Option<GameId>> {
    let sql = "SELECT id FROM games INDEXED BY crowds_going_on
               WHERE crowd IS NOT NULL AND outcome IS NULL AND crowd = 'house' ORDER BY id DESC LIMIT 1";
    db.value(sql, [])
}

pub(super) fn note_voted(db: &Db, game: GameId) -> Result<()> {
    db.run("UPDATE games SET voted = 1 WHERE id = ?1", [game]).map(drop)
}

/// Those that no one has voted in, and that began more than `age` ago.
pub(crate) fn unvoted(db: &Db, age: Duration) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games INDEXED BY crowds_unvoted
               WHERE crowd IS NOT NULL AND NOT voted AND created < ?1";
    db.column(sql, [db.now().saturating_sub(micros(age))])
}

/// Returns whether it did. Someone may have voted since it was listed.
pub(crate) fn remove_if_unvoted(db: &Db, game: GameId) -> Result<bool> {
    let is_unvoted = db.has("SELECT 1 FROM games WHERE id = ?1 AND NOT voted", [game])?;
    if is_unvoted {
        table::sql::delete(db, game)?;
    }
    Ok(is_unvoted)
}
