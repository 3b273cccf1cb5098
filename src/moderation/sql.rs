//! Bans.

use std::collections::HashSet;
use std::net::IpAddr;
use std::ops::Range;

use protocol::BanRow;
use rusqlite::params;

use crate::db::values::Parsed;
use crate::db::{Db, Result};
use crate::identity::{self, Player};
use crate::names::{Name, NameSkeleton};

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

/// The newest players first.
pub(crate) fn bans(db: &Db, rows: Range<u32>) -> Result<Vec<BanRow>> {
    let sql = "SELECT name, account, address FROM bans CROSS JOIN players ON id = player
               ORDER BY player DESC LIMIT ?1 OFFSET ?2";
    db.all(sql, [rows.end - rows.start, rows.start], |row| {
        let address = row.get::<_, Option<_>>("address")?.map(|Parsed(address)| address);
        Ok(BanRow { player: row.get("name")?, account: row.get("account")?, address })
    })
}

pub(crate) fn banned_addresses(db: &Db) -> Result<HashSet<IpAddr>> {
    let addresses = db.column("SELECT address FROM bans WHERE address IS NOT NULL", [])?;
    Ok(addresses.into_iter().map(|Parsed(address)| address).collect())
}
