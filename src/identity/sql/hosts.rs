//! Which accounts are hosts, and which a host may manage.

use rusqlite::params;

use crate::db::{Db, Result};
use crate::ids::PlayerId;
use crate::names::Name;

/// Whether a host may reset or delete this account: it was made for its owner, by
/// [`add_account`](super::add_account), and is no host's.
pub(crate) fn is_in_hosts_care(db: &Db, id: PlayerId) -> Result<bool> {
    Ok(id.0 < 0 && !is_host(db, id)?)
}

pub(crate) fn is_host(db: &Db, id: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?1 AND host", [id])
}

pub(crate) fn hosts(db: &Db) -> Result<Vec<(PlayerId, Name)>> {
    db.all("SELECT id, name FROM players WHERE host", [], |row| {
        Ok((row.get("id")?, row.get("name")?))
    })
}

/// Returns false, and changes nothing, if there is a host already.
pub(crate) fn make_first_host(db: &Db, id: PlayerId) -> Result<bool> {
    let sql = "UPDATE players SET host = 1
               WHERE id = ?1 AND account AND NOT EXISTS (SELECT 1 FROM players WHERE host)";
    Ok(db.run(sql, [id])? > 0)
}

pub(crate) fn set_host(db: &Db, id: PlayerId, host: bool) -> Result<()> {
    db.run("UPDATE players SET host = ?2 WHERE id = ?1", params![id, host]).map(drop)
}
