//! Removes what guests have abandoned. Finished games and accounts' games are never removed.

use std::time::Duration;

use super::games::{self, LAST_ACTIVE};
use super::values::micros;
use super::{Db, Result};
use crate::model::GameId;

/// Games and unstarted races that only guests are in, and that no one has touched for `kept_for`,
/// nor for as long as any of those guests was promised.
pub(crate) fn abandoned(db: &Db, kept_for: Duration) -> Result<Vec<GameId>> {
    let keeps = |since: &str| {
        format!("(p.account OR p.promised IS NULL OR {since} >= ?1 - max(p.promised, ?2))")
    };
    let sql = format!(
        "SELECT DISTINCT game FROM seats INDEXED BY seats_playing JOIN games ON id = game
         WHERE playing AND NOT EXISTS
           (SELECT 1 FROM seats s JOIN players p ON p.id = s.player WHERE s.game = games.id AND {})
         UNION ALL
         SELECT races.id FROM races INDEXED BY races_gathering JOIN players p ON p.id = owner
         WHERE NOT started AND NOT {} AND NOT EXISTS
           (SELECT 1 FROM racers JOIN players p ON p.id = player WHERE race = races.id AND {})",
        keeps(LAST_ACTIVE),
        keeps("races.created"),
        keeps("joined"),
    );
    db.column(&sql, [db.now(), micros(kept_for)])
}

pub(crate) fn remove(db: &Db, id: GameId) -> Result<()> {
    db.run("DELETE FROM racers WHERE race = ?1", [id])?;
    db.run("DELETE FROM races WHERE id = ?1", [id])?;
    games::delete(db, id)
}
