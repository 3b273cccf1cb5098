//! Blocks, mutes and bans.

use std::collections::HashSet;
use std::net::IpAddr;
use std::ops::Range;

use rusqlite::params;

use super::values::Parsed;
use super::{Db, Result};
use crate::identity;
use crate::identity::{Name, NameSkeleton, Player, PlayerId};
use crate::model::BanRow;

pub(crate) fn block(db: &Db, player: &Player, blocked: &Player) -> Result<()> {
    identity::sql::ensure(db, player)?;
    identity::sql::ensure(db, blocked)?;
    db.run("INSERT OR IGNORE INTO blocks VALUES (?1, ?2)", [blocked.id, player.id]).map(drop)
}

pub(crate) fn unblock(db: &Db, player: PlayerId, blocked: PlayerId) -> Result<()> {
    db.run("DELETE FROM blocks WHERE blocked = ?1 AND player = ?2", [blocked, player]).map(drop)
}

pub(crate) fn blocked_by(db: &Db, blocked: PlayerId) -> Result<HashSet<PlayerId>> {
    db.column("SELECT player FROM blocks WHERE blocked = ?1", [blocked]).map(HashSet::from_iter)
}

/// Everyone whom `player` blocks.
pub(crate) fn blocks(db: &Db, player: PlayerId) -> Result<Vec<(PlayerId, Name)>> {
    let sql = "SELECT id, name FROM blocks JOIN players ON id = blocked WHERE player = ?1";
    db.all(sql, [player], |row| Ok((row.get(0)?, row.get(1)?)))
}

pub(crate) fn set_muted(db: &Db, player: &Player, muted: bool) -> Result<()> {
    identity::sql::ensure(db, player)?;
    db.run("UPDATE players SET muted = ?2 WHERE id = ?1", params![player.id, muted]).map(drop)
}

pub(crate) fn ban(db: &Db, player: &Player, address: Option<IpAddr>) -> Result<()> {
    identity::sql::ensure(db, player)?;
    let address = address.map(|address| address.to_string());
    db.run("INSERT OR REPLACE INTO bans VALUES (?1, ?2)", params![player.id, address]).map(drop)
}

/// Goes by the name that was banned, which someone else may have taken since.
/// Returns whether there was such a ban.
pub(crate) fn unban(db: &Db, typed: &str) -> Result<bool> {
    let sql = "DELETE FROM bans WHERE EXISTS
               (SELECT 1 FROM players WHERE id = player AND (id = ?1 OR small = ?2 OR name = ?3))";
    Ok(db.run(sql, params![Name::guest_number(typed), NameSkeleton::of(typed).small, typed])? > 0)
}

pub(crate) fn is_banned(db: &Db, player: PlayerId) -> Result<bool> {
    db.has("SELECT 1 FROM bans WHERE player = ?1", [player])
}

/// The newest players first.
pub(crate) fn bans(db: &Db, rows: Range<u32>) -> Result<Vec<BanRow>> {
    let sql = "SELECT name, account, address FROM bans CROSS JOIN players ON id = player
               ORDER BY player DESC LIMIT ?1 OFFSET ?2";
    db.all(sql, [rows.end - rows.start, rows.start], |row| {
        let address = row.get::<_, Option<_>>(2)?.map(|Parsed(address)| address);
        Ok(BanRow { player: row.get(0)?, account: row.get(1)?, address })
    })
}

pub(crate) fn banned_addresses(db: &Db) -> Result<HashSet<IpAddr>> {
    let addresses = db.column("SELECT address FROM bans WHERE address IS NOT NULL", [])?;
    Ok(addresses.into_iter().map(|Parsed(address)| address).collect())
}
