//! Making accounts, and their passwords.

use rusqlite::params;

use super::{credentials, ensure, update};
use crate::db::{Db, Result};
use crate::identity::{Identity, Player};
use crate::ids::PlayerId;
use crate::names::Name;

/// Makes a guest an account under the name it now has. Its id, and so its games, stay.
pub(crate) fn register(db: &Db, account: &Player, password_hash: &str) -> Result<()> {
    // Past guests of that name go back to their numbers. Their finished games keep it.
    if let Some(name) = account.name.skeleton() {
        db.run(
            "UPDATE players SET lost_name = name, name = 'guest' || id, small = NULL, capital = NULL
             WHERE (small = ?1 OR capital = ?2) AND password IS NULL AND id != ?3",
            params![name.small, name.capital, account.id],
        )?;
    }
    ensure(db, account)?;
    update(db, account)?;
    set_password(db, account.id, password_hash)
}

/// Makes an account for someone who is not connected, under a name that is free. Its id is below
/// zero, since a running server counts up in its own memory.
pub(crate) fn add_account(db: &Db, name: &Name, password_hash: &str) -> Result<PlayerId> {
    let lowest: i64 = db.value("SELECT min(id) FROM players", [])?.unwrap_or(0);
    let guest = Player::guest(PlayerId(lowest.min(0) - 1));
    register(db, &Player { name: name.clone(), account: true, ..guest }, password_hash)?;
    Ok(guest.id)
}

pub(crate) fn password_hash(db: &Db, id: PlayerId) -> Result<Option<String>> {
    db.value("SELECT password FROM players WHERE id = ?1", [id])
}

/// False for a connection whose account has had its password reset since it signed in.
pub(in crate::identity) fn has_password_of(db: &Db, identity: &Identity) -> Result<bool> {
    Ok(password_hash(db, identity.id())?.as_deref() == identity.password_hash())
}

pub(in crate::identity) fn changed_passwords(db: &Db) -> Result<Vec<PlayerId>> {
    db.column("SELECT player FROM changed_passwords", [])
}

/// Takes an account off `changed_passwords`, and returns its password's hash.
pub(in crate::identity) fn take_password_change(
    db: &Db,
    account: PlayerId,
) -> Result<Option<String>> {
    db.run("DELETE FROM changed_passwords WHERE player = ?1", [account])?;
    password_hash(db, account)
}

/// Ends every other way in: a guest's resume code, and the tokens and keys of an older password.
pub(crate) fn set_password(db: &Db, id: PlayerId, hash: &str) -> Result<()> {
    credentials::remove_all(db, id)?;
    db.run("UPDATE players SET password = ?2, code = NULL WHERE id = ?1", params![id, hash])
        .map(drop)
}
