//! The SSH keys that bring players back. Only their fingerprints are stored.

use net::PublicKey;
use rusqlite::params;

use crate::identity::{Player, PlayerId};
use crate::store::{Db, Result};

/// One more ends the player's oldest.
const MAX_FOR_A_PLAYER: u32 = 20;

pub(crate) fn owner(db: &Db, key: PublicKey) -> Result<Option<PlayerId>> {
    db.value("SELECT player FROM keys WHERE fingerprint = ?1", [key.0])
}

/// False for a key that is an account's, which a guest cannot have.
pub(crate) fn give(db: &Db, key: PublicKey, player: &Player) -> Result<bool> {
    let sql =
        "SELECT 1 FROM keys JOIN players p ON p.id = player WHERE fingerprint = ?1 AND account";
    if !player.account && db.has(sql, [key.0])? {
        return Ok(false);
    }
    db.run("REPLACE INTO keys (fingerprint, player) VALUES (?1, ?2)", params![key.0, player.id])?;
    let sql = "DELETE FROM keys WHERE id IN
                 (SELECT id FROM keys WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    db.run(sql, params![player.id, MAX_FOR_A_PLAYER]).map(|_| true)
}

pub(crate) fn remove(db: &Db, key: PublicKey, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM keys WHERE fingerprint = ?1 AND player = ?2", params![key.0, player])
        .map(drop)
}

pub(crate) fn remove_all(db: &Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM keys WHERE player = ?1", [player]).map(drop)
}
