//! Who blocks whom.

use std::collections::HashSet;

use super::ensure;
use crate::db::{Db, Result};
use crate::identity::Player;
use crate::ids::PlayerId;
use crate::names::Name;

pub(crate) fn add(db: &Db, player: &Player, blocked: &Player) -> Result<()> {
    ensure(db, player)?;
    ensure(db, blocked)?;
    db.run("INSERT OR IGNORE INTO blocks VALUES (?1, ?2)", [blocked.id, player.id]).map(drop)
}

pub(crate) fn remove(db: &Db, player: PlayerId, blocked: PlayerId) -> Result<()> {
    db.run("DELETE FROM blocks WHERE blocked = ?1 AND player = ?2", [blocked, player]).map(drop)
}

pub(crate) fn against(db: &Db, blocked: PlayerId) -> Result<HashSet<PlayerId>> {
    db.column("SELECT player FROM blocks WHERE blocked = ?1", [blocked]).map(HashSet::from_iter)
}

/// Everyone whom `player` blocks.
pub(crate) fn of(db: &Db, player: PlayerId) -> Result<Vec<(PlayerId, Name)>> {
    let sql = "SELECT id, name FROM blocks JOIN players ON id = blocked WHERE player = ?1";
    db.all(sql, [player], |row| Ok((row.get("id")?, row.get("name")?)))
}
