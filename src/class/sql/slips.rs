//! Which pupils have yet to use the password that they were given.

use crate::db::{Db, Result};
use crate::ids::PlayerId;

pub(crate) fn note_unused(db: &Db, player: PlayerId) -> Result<()> {
    db.run("INSERT OR IGNORE INTO unused_slips VALUES (?1)", [player]).map(drop)
}

pub(crate) fn note_used(db: &Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM unused_slips WHERE player = ?1", [player]).map(drop)
}

pub(crate) fn is_unused(db: &Db, player: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM unused_slips WHERE player = ?1", [player])
}
