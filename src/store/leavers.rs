//! People who are being deleted. `admin delete` enters them here, and a server sees them off.
//!
//! Their row stays, with nothing in it but its id, so that others' games keep all their seats.

use rusqlite::params;

use super::{Db, Result, keys, players, tokens};
use crate::model::GameId;
use crate::player::{Name, Player, PlayerId};

/// What stands for their name, and for that of a submission of theirs. No one can choose it.
pub(super) const DELETED: &str = "[deleted]";

/// Whether a game's or a race's `name` is that of a submission by the owner `?1`.
pub(super) const IS_THEIR_COURSE: &str = "substr(name, 1, length(?1) + 1) = ?1 || '/'";

#[derive(Clone)]
pub(crate) struct Leaver {
    pub id: PlayerId,
    pub name: Name,
}

pub(crate) fn add(db: &Db, leaver: &Leaver) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO leavers VALUES (?1, ?2, 0)";
    db.run(sql, params![leaver.id, leaver.name.as_str()]).map(drop)
}

/// Someone whose deletion was cut short, or else the player of that name.
pub(crate) fn find(db: &Db, typed: &str) -> Result<Option<Leaver>> {
    let sql = "SELECT player, name FROM leavers WHERE name = ?1 COLLATE NOCASE";
    let begun = db.first(sql, [typed], |row| Ok(Leaver { id: row.get(0)?, name: row.get(1)? }))?;
    Ok(begun.or(players::by_name(db, typed)?.map(|Player { id, name, .. }| Leaver { id, name })))
}

/// Those whom no server has seen off yet.
pub(crate) fn waiting(db: &Db) -> Result<Vec<Leaver>> {
    let sql = "SELECT player, name FROM leavers WHERE NOT seen_off";
    db.all(sql, [], |row| Ok(Leaver { id: row.get(0)?, name: row.get(1)? }))
}

/// Ends every way of signing in.
pub(crate) fn shut_out(db: &Db, player: PlayerId) -> Result<()> {
    db.run("UPDATE players SET password = NULL, code = NULL, host = 0 WHERE id = ?1", [player])?;
    tokens::remove_all(db, player)?;
    keys::remove_all(db, player)
}

/// Removes all that is theirs alone, apart from their games, and takes their name off the rest.
pub(crate) fn forget(db: &Db, Leaver { id, name }: &Leaver) -> Result<()> {
    shut_out(db, *id)?;
    // A race is as private as its owner's settings say.
    db.run(
        r#"UPDATE players SET name = ?2, small = NULL, capital = NULL, lost_name = NULL, muted = 0,
             created = 0, settings = iif(settings ->> 'private', '{"private":true}', '{}')
           WHERE id = ?1"#,
        params![id, DELETED],
    )?;
    let sql = format!("UPDATE races SET name = ?2 WHERE {IS_THEIR_COURSE}");
    db.run(&sql, [name.as_str(), DELETED])?;
    for sql in [
        "UPDATE seats SET played_as = NULL WHERE player = ?1",
        "UPDATE races SET run_as = NULL WHERE owner = ?1",
        "DELETE FROM submissions WHERE player = ?1",
        "DELETE FROM bests WHERE player = ?1",
        "DELETE FROM wins WHERE player = ?1",
        "DELETE FROM rulings WHERE player = ?1",
        "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
        "DELETE FROM bans WHERE player = ?1",
    ] {
        db.run(sql, [id])?;
    }
    Ok(())
}

pub(crate) fn note_seen_off(db: &Db, player: PlayerId) -> Result<()> {
    db.run("UPDATE leavers SET seen_off = 1 WHERE player = ?1", [player]).map(drop)
}

/// Takes their name off others' games on their submissions, and then off this list.
pub(crate) fn finish(db: &Db, Leaver { id, name }: &Leaver) -> Result<()> {
    let sql = format!("SELECT id FROM games WHERE {IS_THEIR_COURSE}");
    db.write_in_batches(&db.column::<GameId>(&sql, [name.as_str()])?, |game| {
        db.run("UPDATE games SET name = ?2 WHERE id = ?1", params![game, DELETED]).map(drop)
    })?;
    db.run("DELETE FROM leavers WHERE player = ?1", [id]).map(drop)
}

/// How much there is of a player, for a host who is about to delete them.
pub(crate) struct Holdings {
    pub is_account: bool,
    pub is_banned: bool,
    pub keys: u32,
    pub tokens: u32,
    pub submissions: u32,
    pub scores: u32,
    pub games: u32,
    /// Guests who have had the same name, and may be the same person.
    pub namesakes: Vec<PlayerId>,
}

pub(crate) fn holdings(db: &Db, Leaver { id, name }: &Leaver) -> Result<Holdings> {
    let rows_in = |table| {
        let sql = format!("SELECT count(*) FROM {table} WHERE player = ?1");
        db.value::<u32>(&sql, [id]).map(Option::unwrap_or_default)
    };
    let namesakes = "SELECT id FROM players WHERE id != ?1 AND NOT account
        AND (?2 COLLATE NOCASE IN (name, lost_name)
             OR id IN (SELECT player FROM seats WHERE played_as = ?2 COLLATE NOCASE))";
    Ok(Holdings {
        is_account: players::password_hash(db, *id)?.is_some(),
        is_banned: rows_in("bans")? > 0,
        keys: rows_in("keys")?,
        tokens: rows_in("tokens")?,
        submissions: rows_in("submissions")?,
        scores: rows_in("bests")? + rows_in("wins")?,
        games: rows_in("seats")?,
        namesakes: db.column(namesakes, params![id, name.as_str()])?,
    })
}
