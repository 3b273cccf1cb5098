//! People who are being deleted. `admin delete` enters them here, and a server releases them once
//! it has ended their connection and their games.
//!
//! This is the one list of all that is stored of a person, so it reaches into other features' tables.
//! While others' games have a seat of theirs, their row stays, with nothing in it but its id.

use rusqlite::{Row, params};

use super::{by_id, by_name, credentials, password_hash};
use crate::db::{Db, Result};
use crate::identity::{DeletedNames, Player};
use crate::ids::{GameId, PlayerId};
use crate::names::{DELETED, Name};

/// Whether a game's or a race's `name` is that of a submission by `?1`, who is shut out. If an account
/// still has that name, they were only its namesake.
const IS_THEIR_COURSE: &str = "substr(name, 1, length(?1) + 1) = ?1 || '/'
    AND NOT EXISTS (SELECT 1 FROM players p WHERE p.name = ?1 AND password IS NOT NULL)";

#[derive(Clone)]
pub(crate) struct Deletion {
    pub player: PlayerId,
    pub name: Name,
}

fn deletion(row: &Row) -> Result<Deletion> {
    Ok(Deletion { player: row.get("player")?, name: row.get("name")? })
}

pub(crate) fn begin(db: &Db, Deletion { player, name }: &Deletion) -> Result<()> {
    db.run("INSERT OR IGNORE INTO deletions VALUES (?1, ?2, 0)", params![player, name.as_str()])
        .map(drop)
}

/// Someone whose deletion was cut short, or else the player of that name.
pub(crate) fn find(db: &Db, typed: &str) -> Result<Option<Deletion>> {
    let sql = "SELECT player, name FROM deletions WHERE name = ?1 COLLATE NOCASE";
    if let Some(begun) = db.first(sql, [typed], deletion)? {
        return Ok(Some(begun));
    }
    Ok(by_name(db, typed)?.map(|player| Deletion { player: player.id, name: player.name }))
}

/// Everyone who has played or run a race under a name that is no longer theirs.
pub(crate) fn formerly_called(db: &Db, typed: &str) -> Result<Vec<Player>> {
    let sql = "SELECT id, former FROM players JOIN (
                 SELECT player AS bearer, played_as AS former FROM seats
                 UNION SELECT owner, run_as FROM races UNION SELECT id, lost_name FROM players)
               ON id = bearer WHERE former NOT IN (players.name, ?1)";
    let renamed: Vec<(PlayerId, Name)> = db.all(sql, [DELETED], |row| row.try_into())?;
    let mut found: Vec<Player> = Vec::new();
    for (id, former) in renamed {
        if former.answers_to(typed) && found.iter().all(|player| player.id != id) {
            found.extend(by_id(db, id)?);
        }
    }
    Ok(found)
}

/// Those whom no server has released yet.
pub(crate) fn pending(db: &Db) -> Result<Vec<Deletion>> {
    db.all("SELECT player, name FROM deletions WHERE NOT released", [], deletion)
}

/// Ends every way of signing in.
pub(crate) fn shut_out(db: &Db, player: PlayerId) -> Result<()> {
    db.run("UPDATE players SET password = NULL, code = NULL, host = 0 WHERE id = ?1", [player])?;
    credentials::remove_all(db, player)
}

/// Removes all that is theirs alone, apart from their games, and takes their name off the rest.
pub(crate) fn forget(db: &Db, Deletion { player: id, name }: &Deletion) -> Result<()> {
    db.run(
        "INSERT OR IGNORE INTO deleted_names SELECT ?1, ?2
         UNION SELECT player, played_as FROM seats WHERE player = ?1 AND played_as IS NOT NULL",
        params![id, name.as_str()],
    )?;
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
    let sql = format!(
        "UPDATE assignments SET course_name = ?2 WHERE id IN
           (SELECT id FROM (SELECT id, course_name AS name FROM assignments) WHERE {IS_THEIR_COURSE})"
    );
    db.run(&sql, [name.as_str(), DELETED])?;
    // Finished games may be many, and so are left for `finish`.
    let sql = format!(
        "UPDATE games SET name = ?2
         WHERE id IN (SELECT game FROM seats INDEXED BY seats_playing WHERE playing
                      UNION ALL SELECT id FROM games INDEXED BY crowds_going_on
                      WHERE crowd IS NOT NULL AND outcome IS NULL)
           AND {IS_THEIR_COURSE}"
    );
    db.run(&sql, [name.as_str(), DELETED])?;
    for sql in [
        "UPDATE seats SET played_as = NULL WHERE player = ?1",
        "UPDATE races SET run_as = NULL WHERE owner = ?1",
        "DELETE FROM submissions WHERE player = ?1",
        "DELETE FROM class_rows WHERE player = ?1",
        "DELETE FROM unused_slips WHERE player = ?1",
        "DELETE FROM work WHERE player = ?1",
        "DELETE FROM bests WHERE player = ?1",
        "DELETE FROM ratings WHERE player = ?1",
        "DELETE FROM admissions WHERE player = ?1",
        "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
        "DELETE FROM bans WHERE player = ?1",
    ] {
        db.run(sql, [id])?;
    }
    Ok(())
}

/// Valid between `forget` and `release`.
pub(crate) fn deleted_names(db: &Db, player: PlayerId) -> Result<DeletedNames> {
    let names = "SELECT name FROM deleted_names WHERE player = ?1";
    let as_owner = format!(
        "{names} AND NOT EXISTS (SELECT 1 FROM players p WHERE p.name = deleted_names.name AND password IS NOT NULL)"
    );
    let namesakes =
        format!("SELECT game, played_as FROM seats WHERE player != ?1 AND played_as IN ({names})");
    Ok(DeletedNames {
        names: db.column(names, [player])?,
        owner_names: db.column(&as_owner, [player])?,
        namesakes: db.all(&namesakes, [player], |row| row.try_into())?.into_iter().collect(),
    })
}

pub(crate) fn release(db: &Db, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM deleted_names WHERE player = ?1", [player])?;
    db.run("UPDATE deletions SET released = 1 WHERE player = ?1", [player]).map(drop)
}

/// Takes their name off others' games on their submissions, and then off this list.
pub(crate) fn finish(db: &Db, Deletion { player: id, name }: &Deletion) -> Result<()> {
    let sql = format!("SELECT id FROM games WHERE {IS_THEIR_COURSE}");
    db.write_in_batches(&db.column::<GameId>(&sql, [name.as_str()])?, |game| {
        db.run("UPDATE games SET name = ?2 WHERE id = ?1", params![game, DELETED]).map(drop)
    })?;
    db.run("DELETE FROM deletions WHERE player = ?1", [id]).map(drop)
}

/// How much there is of a player, for a host who is about to delete them.
pub(crate) struct DataCounts {
    pub is_account: bool,
    pub is_banned: bool,
    pub keys: u32,
    pub tokens: u32,
    pub submissions: u32,
    pub class_rows: u32,
    pub scores: u32,
    pub games: u32,
    /// Guests who have had the same name, and may be the same person.
    pub namesakes: Vec<PlayerId>,
}

pub(crate) fn data_counts(db: &Db, Deletion { player: id, name }: &Deletion) -> Result<DataCounts> {
    let rows_in = |table| {
        let sql = format!("SELECT count(*) FROM {table} WHERE player = ?1");
        db.value::<u32>(&sql, [id]).map(Option::unwrap_or_default)
    };
    let namesakes = "SELECT id FROM players WHERE id != ?1 AND NOT account
        AND (?2 COLLATE NOCASE IN (name, lost_name)
             OR id IN (SELECT player FROM seats WHERE played_as = ?2 COLLATE NOCASE))";
    Ok(DataCounts {
        is_account: password_hash(db, *id)?.is_some(),
        is_banned: rows_in("bans")? > 0,
        keys: rows_in("keys")?,
        tokens: rows_in("tokens")?,
        submissions: rows_in("submissions")?,
        class_rows: rows_in("class_rows")?,
        scores: rows_in("bests")? + rows_in("ratings")?,
        games: rows_in("seats")?,
        namesakes: db.column(namesakes, params![id, name.as_str()])?,
    })
}
