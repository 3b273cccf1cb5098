//! What only guests have: a resume code, a time for which they are kept, and a name they can lose.

use std::time::Duration;

use rusqlite::params;

use super::{PLAYER, credentials, ensure, player, seats};
use crate::db::values::micros;
use crate::db::{Db, Result};
use crate::identity::Player;
use crate::ids::PlayerId;
use crate::names::{Name, NameSkeleton};

/// Players looked at in one query, which others may have to wait behind.
const PAGE: u32 = 200;

/// Whether a row of `players` is a guest's that nothing needs.
const IS_EMPTY: &str = "password IS NULL
    AND NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM racers WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM races WHERE owner = players.id)
    AND NOT EXISTS (SELECT 1 FROM bans WHERE player = players.id)";

pub(crate) fn set_code(db: &Db, guest: &Player, code_hash: [u8; 32]) -> Result<()> {
    ensure(db, guest)?;
    db.run("UPDATE players SET code = ?2 WHERE id = ?1", params![guest.id, code_hash]).map(drop)
}

/// Does nothing for a guest who has since registered.
pub(crate) fn replace_code(db: &Db, guest: PlayerId, code_hash: [u8; 32]) -> Result<()> {
    let sql = "UPDATE players SET code = ?2 WHERE id = ?1 AND code IS NOT NULL";
    db.run(sql, params![guest, code_hash]).map(drop)
}

/// The latest guests of this name who have a code, each with whether they have anything unfinished.
pub(crate) fn with_codes(db: &Db, typed: &str) -> Result<Vec<(Player, bool)>> {
    let sql = format!(
        "{PLAYER} WHERE (small = ?1 OR id = ?2) AND code IS NOT NULL ORDER BY id DESC LIMIT 20"
    );
    db.all(&sql, params![NameSkeleton::of(typed).small, Name::guest_number(typed)], |row| {
        let guest = player(row)?;
        seats::unfinished(db, guest.id).map(|unfinished| (guest, !unfinished.is_empty()))
    })
}

/// Notes how long a guest is told that games are kept. Returns whether that is news to them.
pub(crate) fn set_retention(db: &Db, guest: PlayerId, kept_for: Option<Duration>) -> Result<bool> {
    let sql = "UPDATE players SET promised = ?2 WHERE id = ?1 AND promised IS NOT ?2";
    Ok(db.run(sql, params![guest, kept_for.map(micros)])? > 0)
}

pub(crate) fn has_code(db: &Db, guest: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM players WHERE id = ?1 AND code NOT NULL", [guest])
}

/// The name that a guest has lost to an account, if they have not been told yet.
pub(crate) fn lost_name(db: &Db, guest: PlayerId) -> Result<Option<Name>> {
    db.value("SELECT lost_name FROM players WHERE id = ?1", [guest])
}

/// A guest has signed in, and has been told of any name that they lost.
pub(crate) fn note_return(db: &Db, guest: PlayerId) -> Result<()> {
    db.run("UPDATE players SET lost_name = NULL, idle_since = NULL WHERE id = ?1", [guest])
        .map(drop)
}

pub(crate) struct Page {
    /// The last player looked at. `None` at the end.
    pub last: Option<PlayerId>,
    /// The guests among them who have no game, no race and no ban.
    pub empty: Vec<PlayerId>,
}

pub(crate) fn page(db: &Db, after: PlayerId) -> Result<Page> {
    let sql = "SELECT max(id) FROM (SELECT id FROM players WHERE id > ?1 ORDER BY id LIMIT ?2)";
    let last = db.value(sql, params![after, PAGE])?;
    let sql = format!("SELECT id FROM players WHERE id > ?1 AND id <= ?2 AND {IS_EMPTY}");
    Ok(Page { last, empty: db.column(&sql, params![after, last])? })
}

/// Notes which empty guests are `here` and which `away`. Returns those who have been away for longer
/// than `kept_for`, and than they were told with their code.
pub(crate) fn note_idle(
    db: &Db,
    here: &[PlayerId],
    away: &[PlayerId],
    uptime: i64,
    kept_for: Duration,
) -> Result<Vec<PlayerId>> {
    for guest in here {
        db.run("UPDATE players SET idle_since = NULL WHERE id = ?1", [guest])?;
    }
    let mut expired = Vec::new();
    for &guest in away {
        let sql = "UPDATE players SET idle_since = ?2 WHERE id = ?1 AND idle_since IS NULL";
        db.run(sql, params![guest, uptime])?;
        // `promised` is NULL for a guest who was never told that their code expires, so they are
        // kept.
        let sql = "SELECT 1 FROM players WHERE id = ?1
                   AND ?2 - idle_since > iif(code IS NULL, ?3, max(promised, ?3))";
        if db.has(sql, params![guest, uptime, micros(kept_for)])? {
            expired.push(guest);
        }
    }
    Ok(expired)
}

/// A row below zero stays, since `admin add` counts down from the lowest, and no id is used twice.
pub(crate) fn remove_if_empty(db: &Db, guest: PlayerId) -> Result<()> {
    let sql = format!("DELETE FROM players WHERE id = ?1 AND id > 0 AND {IS_EMPTY}");
    if db.run(&sql, [guest])? == 0 {
        return Ok(());
    }
    credentials::remove_all(db, guest)?;
    for sql in [
        "DELETE FROM admissions WHERE player = ?1",
        "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
    ] {
        db.run(sql, [guest])?;
    }
    Ok(())
}
