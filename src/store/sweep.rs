//! Removes what guests have abandoned. Finished games and accounts' games are never removed.

use std::time::Duration;

use super::games::{self, LAST_ACTIVE};
use super::sql::{Sql, now};
use super::{Db, Result};
use crate::record::GameId;

fn cutoff(kept_for: Duration) -> i64 {
    now().saturating_sub(kept_for.as_micros().try_into().unwrap_or(i64::MAX))
}

/// Games and unstarted races that only guests are in, and that no one has touched for `kept_for`.
pub(crate) fn abandoned(db: &Db, kept_for: Duration) -> Result<Vec<GameId>> {
    let sql = format!(
        "SELECT DISTINCT game FROM seats INDEXED BY seats_playing JOIN games ON id = game
         WHERE playing AND {LAST_ACTIVE} < ?1 AND NOT EXISTS
           (SELECT 1 FROM seats s JOIN players p ON p.id = s.player
            WHERE s.game = games.id AND p.password IS NOT NULL)
         UNION ALL
         SELECT races.id FROM races JOIN players ON players.id = owner
         WHERE NOT started AND races.created < ?1 AND password IS NULL AND NOT EXISTS
           (SELECT 1 FROM racers JOIN players p ON p.id = player
            WHERE race = races.id AND (joined >= ?1 OR p.password IS NOT NULL))"
    );
    db.column(&sql, [cutoff(kept_for)])
}

pub(crate) fn remove(db: &Db, id: GameId) -> Result<()> {
    db.run("DELETE FROM racers WHERE race = ?1", [id])?;
    db.run("DELETE FROM races WHERE id = ?1", [id])?;
    games::delete(db, id)
}
