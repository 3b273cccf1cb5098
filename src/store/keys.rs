//! The SSH keys that bring players back. Only their fingerprints are stored.

use rusqlite::params;

use super::{Db, Result, players};
use crate::player::secret::PublicKey;
use crate::player::{Player, PlayerId};

/// One more ends the player's oldest.
const MOST_FOR_A_PLAYER: u32 = 20;

pub(crate) fn owner(db: &Db, key: PublicKey) -> Result<Option<Player>> {
    let id = db.value("SELECT player FROM keys WHERE fingerprint = ?1", [key.0])?;
    id.map_or(Ok(None), |id| players::by_id(db, id))
}

/// False for a key that is an account's, which a guest cannot have.
pub(crate) fn give(db: &Db, key: PublicKey, player: &Player) -> Result<bool> {
    if !player.account && owner(db, key)?.is_some_and(|owner| owner.account) {
        return Ok(false);
    }
    db.run("REPLACE INTO keys (fingerprint, player) VALUES (?1, ?2)", params![key.0, player.id])?;
    let sql = "DELETE FROM keys WHERE id IN
                 (SELECT id FROM keys WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    db.run(sql, params![player.id, MOST_FOR_A_PLAYER]).map(|_| true)
}

pub(crate) fn remove(db: &Db, key: PublicKey, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM keys WHERE fingerprint = ?1 AND player = ?2", params![key.0, player])
        .map(drop)
}

pub(crate) fn remove_all(db: &Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM keys WHERE player = ?1", [player]).map(drop)
}
