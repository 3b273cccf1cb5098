//! The tokens that keep accounts signed in. Only their hashes are stored.

use rusqlite::params;

use crate::identity::PlayerId;
use crate::store::{Db, Result};

/// One more ends the account's oldest.
const MAX_FOR_AN_ACCOUNT: u32 = 20;

pub(crate) fn add(db: &Db, account: PlayerId, hash: [u8; 32]) -> Result<()> {
    db.run("INSERT INTO tokens (hash, player) VALUES (?1, ?2)", params![hash, account])?;
    let sql = "DELETE FROM tokens WHERE id IN
                 (SELECT id FROM tokens WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    db.run(sql, params![account, MAX_FOR_AN_ACCOUNT]).map(drop)
}

pub(crate) fn owner(db: &Db, hash: [u8; 32]) -> Result<Option<PlayerId>> {
    db.value("SELECT player FROM tokens WHERE hash = ?1", [hash])
}

pub(crate) fn remove(db: &Db, hash: [u8; 32]) -> Result<()> {
    db.run("DELETE FROM tokens WHERE hash = ?1", [hash]).map(drop)
}

pub(crate) fn remove_all(db: &Db, account: PlayerId) -> Result<()> {
    db.run("DELETE FROM tokens WHERE player = ?1", [account]).map(drop)
}
