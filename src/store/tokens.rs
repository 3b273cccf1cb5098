//! The tokens that keep accounts signed in. Only their hashes are stored.

use rusqlite::params;

use super::{Db, Result};
use crate::player::PlayerId;

/// One more ends the account's oldest.
const MOST_FOR_AN_ACCOUNT: u32 = 20;

pub(crate) fn add(db: &Db, account: PlayerId, hash: [u8; 32]) -> Result<()> {
    db.run("INSERT INTO tokens (hash, player) VALUES (?1, ?2)", params![hash, account])?;
    let sql = "DELETE FROM tokens WHERE id IN
                 (SELECT id FROM tokens WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    db.run(sql, params![account, MOST_FOR_AN_ACCOUNT]).map(drop)
}

/// The account, and the hash of the password that the token stands for.
pub(crate) fn owner(db: &Db, hash: [u8; 32]) -> Result<Option<(PlayerId, String)>> {
    let sql =
        "SELECT player, password FROM tokens JOIN players ON players.id = player WHERE hash = ?1";
    db.first(sql, [hash], |row| Ok((row.get(0)?, row.get(1)?)))
}

pub(crate) fn remove(db: &Db, hash: [u8; 32]) -> Result<()> {
    db.run("DELETE FROM tokens WHERE hash = ?1", [hash]).map(drop)
}

pub(crate) fn remove_all(db: &Db, account: PlayerId) -> Result<()> {
    db.run("DELETE FROM tokens WHERE player = ?1", [account]).map(drop)
}
