//! What accounts have handed in. A game keeps its own copy of its course, and so outlasts these.

use std::ops::Range;
use std::sync::Arc;

use rusqlite::params;

use super::values::{Json, Parsed, date};
use super::{Db, Result};
use crate::games::{Kind, Layout};
use crate::identity;
use crate::identity::PlayerId;
use crate::model::{Course, Difficulty, Submission, Title};
use crate::util::words::caseless;

const FULL_NAME: &str = "players.name || '/' || title";
/// A ban takes an account's submissions off offer for as long as it lasts.
const ON_OFFER: &str = "submissions JOIN players ON id = player
    WHERE player NOT IN (SELECT player FROM bans)";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Saved {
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

pub(crate) fn save(
    db: &Db,
    owner: PlayerId,
    title: &Title,
    layout: &Layout,
    difficulty: Difficulty,
) -> Result<Saved> {
    let is_new = remove(db, owner, title.as_str())?.is_none();
    let held = db.value("SELECT count(*) FROM submissions WHERE player = ?1", [owner])?;
    if held >= Some(Submission::MAX_FOR_AN_ACCOUNT) {
        return Ok(Saved::NoRoom);
    }
    let (title, kind) = (title.as_str(), layout.kind().to_string());
    db.run(
        "INSERT INTO submissions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![owner, caseless(title), title, kind, db.now(), Json(difficulty), Json(layout)],
    )?;
    Ok(if is_new { Saved::New } else { Saved::Replaced })
}

/// Returns its title as it was stored, if there was one.
pub(crate) fn remove(db: &Db, owner: PlayerId, title: &str) -> Result<Option<String>> {
    let sql = "DELETE FROM submissions WHERE player = ?1 AND key = ?2 RETURNING title";
    db.value(sql, params![owner, caseless(title)])
}

pub(crate) fn course(db: &Db, owner: &str, title: &str) -> Result<Option<Arc<Course>>> {
    let Some(owner) = identity::sql::account(db, owner)? else { return Ok(None) };
    let sql = format!("SELECT {FULL_NAME}, layout FROM {ON_OFFER} AND player = ?1 AND key = ?2");
    db.first(&sql, params![owner.id, caseless(title)], |row| {
        Ok(Course::new(row.get::<_, String>(0)?, row.get::<_, Json<_>>(1)?.0))
    })
}

/// Some `rows` of those on offer, latest first.
pub(crate) fn list(db: &Db, filter: Filter, rows: Range<u32>) -> Result<Vec<Submission>> {
    let (kind, owner, condition) = match filter {
        Filter::All => (None, None, ""),
        Filter::Kind(kind) => (Some(kind.to_string()), None, "AND kind = ?1"),
        Filter::Owner(owner) => (None, Some(owner), "AND player = ?2"),
    };
    let sql = format!(
        "SELECT {FULL_NAME}, players.name, kind, difficulty, submitted FROM {ON_OFFER} {condition}
         ORDER BY submitted DESC LIMIT ?3 OFFSET ?4"
    );
    db.all(&sql, params![kind, owner, rows.end - rows.start, rows.start], |row| {
        let (Parsed(kind), Json(difficulty)) = (row.get(2)?, row.get(3)?);
        let (name, owner) = (row.get(0)?, row.get(1)?);
        Ok(Submission { name, owner, kind, difficulty, date: date(row, 4)? })
    })
}
