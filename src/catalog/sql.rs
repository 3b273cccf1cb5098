//! What accounts have handed in. A game keeps its own copy of its course, and so outlasts these.

use std::ops::Range;
use std::sync::Arc;

use games::Course;
use games::words::caseless;
use protocol::{Kind, SubmissionRow};
use rusqlite::params;

use super::difficulty::StoredDifficulty;
use super::submissions::CheckedFile;
use crate::db::values::{Json, Parsed, date};
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::PlayerId;

pub(super) const MAX_FOR_AN_ACCOUNT: u32 = 20;
pub(crate) const FULL_NAME: &str = "players.name || '/' || title";
/// A ban takes an account's submissions off offer for as long as it lasts.
const ON_OFFER: &str = "submissions s JOIN players ON id = player
    WHERE player NOT IN (SELECT player FROM bans)";
/// The assignments that the submission `s` answers.
const ANSWERS: &str =
    "SELECT 1 FROM files_asked_for f WHERE (f.player, f.key, f.kind) = (s.player, s.key, s.kind)";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saved {
    New,
    Replaced,
    NoRoom,
}

/// Which submissions to list.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    All,
    Kind(Kind),
    Owner(PlayerId),
}

/// Who is asking, since homework is hidden from all but its owner and the hosts until it is due.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asker {
    pub player: Option<PlayerId>,
    pub is_host: bool,
}

/// Whether the submission `s` is homework that is not due yet at the time `?1`.
fn is_hidden() -> String {
    format!("EXISTS ({ANSWERS} AND coalesce(due > ?1, 1))")
}

/// Homework takes none of an account's room.
pub(super) fn save(db: &Db, owner: PlayerId, file: &CheckedFile) -> Result<Saved> {
    let title = file.title.as_str();
    let kind = file.layout.kind().to_string();
    let sql = "SELECT 1 FROM files_asked_for WHERE player = ?1 AND key = ?2 AND kind = ?3";
    let is_homework = db.has(sql, params![owner, caseless(title), kind])?;
    let is_new = remove(db, owner, title)?.is_none();
    let sql =
        format!("SELECT count(*) FROM submissions s WHERE player = ?1 AND NOT EXISTS ({ANSWERS})");
    if is_new && !is_homework && db.value(&sql, [owner])? >= Some(MAX_FOR_AN_ACCOUNT) {
        return Ok(Saved::NoRoom);
    }
    let difficulty = Json(StoredDifficulty::of(&file.report.findings));
    db.run(
        "INSERT INTO submissions (player, key, title, kind, submitted, difficulty, layout, size)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        params![
            owner,
            caseless(title),
            title,
            kind,
            db.now(),
            difficulty,
            Json(&file.layout),
            file.size
        ],
    )?;
    Ok(if is_new { Saved::New } else { Saved::Replaced })
}

/// Returns its title as it was stored, if there was one.
pub(crate) fn remove(db: &Db, owner: PlayerId, title: &str) -> Result<Option<String>> {
    let sql = "DELETE FROM submissions WHERE player = ?1 AND key = ?2 RETURNING title";
    db.value(sql, params![owner, caseless(title)])
}

pub(super) fn course(db: &Db, owner: &str, title: &str) -> Result<Option<Arc<Course>>> {
    let Some(owner) = identity::sql::account(db, owner)? else { return Ok(None) };
    let sql =
        format!("SELECT 1 FROM {ON_OFFER} AND player = ?2 AND key = ?3 AND NOT {}", is_hidden());
    let is_on_offer = db.has(&sql, params![db.now(), owner.id, caseless(title)])?;
    if is_on_offer { stored(db, owner.id, title) } else { Ok(None) }
}

/// A submission, whether or not it is on offer.
pub(crate) fn stored(db: &Db, owner: PlayerId, title: &str) -> Result<Option<Arc<Course>>> {
    let sql = format!(
        "SELECT {FULL_NAME} AS name, layout FROM submissions JOIN players ON id = player
         WHERE player = ?1 AND key = ?2"
    );
    db.first(&sql, params![owner, caseless(title)], |row| {
        Ok(Course::new(row.get::<_, String>("name")?, row.get::<_, Json<_>>("layout")?.0))
    })
}

/// Some `rows` of those on offer, latest first.
pub(super) fn list(
    db: &Db,
    filter: Filter,
    asker: Asker,
    rows: Range<u32>,
) -> Result<Vec<SubmissionRow>> {
    let (kind, owner, condition) = match filter {
        Filter::All => (None, None, ""),
        Filter::Kind(kind) => (Some(kind.to_string()), None, "AND kind = ?2"),
        Filter::Owner(owner) => (None, Some(owner), "AND player = ?3"),
    };
    let sql = format!(
        "SELECT {FULL_NAME} AS name, players.name AS owner, kind, difficulty, submitted FROM {ON_OFFER} {condition}
           AND (?4 OR player IS ?5 OR NOT {})
         ORDER BY submitted DESC LIMIT ?6 OFFSET ?7",
        is_hidden()
    );
    let Asker { player, is_host } = asker;
    let params = params![db.now(), kind, owner, is_host, player, rows.end - rows.start, rows.start];
    db.all(&sql, params, |row| {
        Ok(SubmissionRow {
            name: row.get("name")?,
            owner: row.get("owner")?,
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            difficulty: row.get::<_, Json<StoredDifficulty>>("difficulty")?.0.to_json(),
            date: date(row, "submitted")?,
        })
    })
}
