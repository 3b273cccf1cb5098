//! The SSH keys and the tokens that bring players back. Only a SHA-256 hash of each is stored.

use net::PublicKey;
use rusqlite::params;

use crate::db::{Db, Result};
use crate::identity::Player;
use crate::identity::secret::Token;
use crate::ids::PlayerId;

/// The most SSH keys, and the most tokens, that a player has. One more removes their oldest.
const MAX_FOR_A_PLAYER: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) enum Credential {
    Key(PublicKey),
    Token(Token),
}

impl Credential {
    /// Its table, its column, and what is stored there.
    fn stored(self) -> (&'static str, &'static str, [u8; 32]) {
        match self {
            Self::Key(key) => ("keys", "fingerprint", key.0),
            Self::Token(token) => ("tokens", "hash", token.hash()),
        }
    }
}

pub(crate) fn owner(db: &Db, credential: Credential) -> Result<Option<PlayerId>> {
    let (table, column, hash) = credential.stored();
    db.value(&format!("SELECT player FROM {table} WHERE {column} = ?1"), [hash])
}

/// Takes it from whoever had it.
pub(crate) fn give(db: &Db, credential: Credential, player: PlayerId) -> Result<()> {
    let (table, column, hash) = credential.stored();
    db.run(
        &format!("REPLACE INTO {table} ({column}, player) VALUES (?1, ?2)"),
        params![hash, player],
    )?;
    let sql = format!(
        "DELETE FROM {table} WHERE id IN
         (SELECT id FROM {table} WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)"
    );
    db.run(&sql, params![player, MAX_FOR_A_PLAYER]).map(drop)
}

/// False for a key that is an account's, which a guest cannot have.
pub(crate) fn give_key(db: &Db, key: PublicKey, player: &Player) -> Result<bool> {
    let sql =
        "SELECT 1 FROM keys JOIN players p ON p.id = player WHERE fingerprint = ?1 AND account";
    if !player.account && db.has(sql, [key.0])? {
        return Ok(false);
    }
    give(db, Credential::Key(key), player.id).map(|()| true)
}

pub(crate) fn remove(db: &Db, credential: Credential, player: PlayerId) -> Result<()> {
    let (table, column, hash) = credential.stored();
    db.run(
        &format!("DELETE FROM {table} WHERE {column} = ?1 AND player = ?2"),
        params![hash, player],
    )
    .map(drop)
}

pub(crate) fn remove_all(db: &Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM keys WHERE player = ?1", [player])?;
    db.run("DELETE FROM tokens WHERE player = ?1", [player]).map(drop)
}
