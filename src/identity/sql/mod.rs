//! Guests and accounts in the database.

mod accounts;
pub(crate) mod blocks;
pub(crate) mod credentials;
pub(crate) mod deletion;
pub(crate) mod guests;
mod hosts;
pub(crate) mod merge;
mod names;
mod seats;

use rusqlite::{Row, params};

use super::Player;
use super::state::{Proof, Stored};
use crate::db::values::Json;
use crate::db::{Db, Result};
use crate::ids::PlayerId;
use credentials::Credential;

pub(crate) use accounts::{add_account, password_hash, register, set_password};
pub(super) use accounts::{changed_passwords, has_password_of, take_password_change};
pub(crate) use hosts::{hosts, is_host, is_in_hosts_care, make_first_host, set_host};
pub(crate) use names::{account, by_name, is_registered, name_on_result, refresh_skeletons};
pub(crate) use seats::{LAST_ACTIVE, has_unfinished, unfinished};

const PLAYER: &str =
    "SELECT id, name, account, muted, settings, password, host, idle_since FROM players";

fn player(row: &Row) -> Result<Player> {
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        account: row.get("account")?,
        muted: row.get("muted")?,
        settings: row.get::<_, Json<_>>("settings")?.0,
    })
}

pub(super) fn stored(db: &Db, id: PlayerId) -> Result<Option<Stored>> {
    db.first(&format!("{PLAYER} WHERE id = ?1"), [id], |row| {
        Ok(Stored {
            player: player(row)?,
            password_hash: row.get("password")?,
            is_host: row.get("host")?,
            is_idle: row.get::<_, Option<i64>>("idle_since")?.is_some(),
        })
    })
}

/// Whom `proof` signs in, if anyone.
pub(super) fn by_proof(db: &Db, proof: &Proof) -> Result<Option<Stored>> {
    let id = match proof {
        Proof::Password { account, hash } => db.value(
            "SELECT id FROM players WHERE id = ?1 AND password = ?2",
            params![account, hash],
        ),
        Proof::Token(token) => credentials::owner(db, Credential::Token(*token)),
        Proof::Code(code) => db.value("SELECT id FROM players WHERE code = ?1", [code.hash()]),
        Proof::Key(key) => credentials::owner(db, Credential::Key(*key)),
    };
    let Some(id) = id? else { return Ok(None) };
    stored(db, id)
}

pub(crate) fn highest_id(db: &Db) -> Result<i64> {
    Ok(db.value("SELECT seq FROM sqlite_sequence WHERE name = 'players'", [])?.unwrap_or(0))
}

/// A guest is stored only when something must outlast their connection.
pub(crate) fn ensure(db: &Db, player: &Player) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO players (id, name, settings, muted, created) VALUES (?1, '', '', ?2, ?3)";
    if db.run(sql, params![player.id, player.muted, db.now()])? > 0 {
        update(db, player)?;
    }
    Ok(())
}

/// Saves a stored player's name and settings, and does nothing for any other.
pub(crate) fn update(db: &Db, player: &Player) -> Result<()> {
    let (small, capital) = player.name.skeleton().map(|name| (name.small, name.capital)).unzip();
    db.run(
        "UPDATE players SET name = ?2, small = ?3, capital = ?4, settings = ?5
         WHERE id = ?1 AND (name, small, capital, settings) IS NOT (?2, ?3, ?4, ?5)",
        params![player.id, player.name.as_str(), small, capital, Json(player.settings)],
    )?;
    seats::set_private(db, player.id, player.settings.private)
}

pub(crate) fn by_id(db: &Db, id: PlayerId) -> Result<Option<Player>> {
    db.first(&format!("{PLAYER} WHERE id = ?1"), [id], player)
}

pub(crate) fn set_muted(db: &Db, player: &Player, muted: bool) -> Result<()> {
    ensure(db, player)?;
    db.run("UPDATE players SET muted = ?2 WHERE id = ?1", params![player.id, muted]).map(drop)
}

pub(crate) fn is_banned(db: &Db, player: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM bans WHERE player = ?1", [player])
}
