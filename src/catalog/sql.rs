//! What accounts have handed in. A game keeps its own copy of its course, and so outlasts these.

use std::ops::Range;
use std::sync::Arc;

use games::words::caseless;
use games::{Course, Layout};
use protocol::{Kind, SubmissionRow};
use rusqlite::params;

use super::Title;
use super::difficulty::Rating;
use crate::db::values::{Json, Parsed, date};
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::PlayerId;

pub(super) const MAX_FOR_AN_ACCOUNT: u32 = 20;
const FULL_NAME: &str = "players.name || '/' || title";
/// A ban takes an account's submissions off offer for as long as it lasts.
const ON_OFFER: &str = "submissions JOIN players ON id = player
    WHERE player NOT IN (SELECT player FROM bans)";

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

pub(super) fn save(
    db: &Db,
    owner: PlayerId,
    title: &Title,
    layout: &Layout,
    rating: Rating,
) -> Result<Saved> {
    let is_new = remove(db, owner, title.as_str())?.is_none();
    let held = db.value("SELECT count(*) FROM submissions WHERE player = ?1", [owner])?;
    if held >= Some(MAX_FOR_AN_ACCOUNT) {
        return Ok(Saved::NoRoom);
    }
    let title = title.as_str();
    let kind = layout.kind().to_string();
    db.run(
        "INSERT INTO submissions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        params![owner, caseless(title), title, kind, db.now(), Json(rating), Json(layout)],
    )?;
    Ok(if is_new { Saved::New } else { Saved::Replaced })
}

/// Returns its title as it was stored, if there was one.
pub(super) fn remove(db: &Db, owner: PlayerId, title: &str) -> Result<Option<String>> {
    let sql = "DELETE FROM submissions WHERE player = ?1 AND key = ?2 RETURNING title";
    db.value(sql, params![owner, caseless(title)])
}

pub(super) fn course(db: &Db, owner: &str, title: &str) -> Result<Option<Arc<Course>>> {
    let Some(owner) = identity::sql::account(db, owner)? else { return Ok(None) };
    let sql =
        format!("SELECT {FULL_NAME} AS name, layout FROM {ON_OFFER} AND player = ?1 AND key = ?2");
    db.first(&sql, params![owner.id, caseless(title)], |row| {
        Ok(Course::new(row.get::<_, String>("name")?, row.get::<_, Json<_>>("layout")?.0))
    })
}

/// Some `rows` of those on offer, latest first.
pub(super) fn list(db: &Db, filter: Filter, rows: Range<u32>) -> Result<Vec<SubmissionRow>> {
    let (kind, owner, condition) = match filter {
        Filter::All => (None, None, ""),
        Filter::Kind(kind) => (Some(kind.to_string()), None, "AND kind = ?1"),
        Filter::Owner(owner) => (None, Some(owner), "AND player = ?2"),
    };
    let sql = format!(
        "SELECT {FULL_NAME} AS name, players.name AS owner, kind, difficulty, submitted FROM {ON_OFFER} {condition}
         ORDER BY submitted DESC LIMIT ?3 OFFSET ?4"
    );
    db.all(&sql, params![kind, owner, rows.end - rows.start, rows.start], |row| {
        Ok(SubmissionRow {
            name: row.get("name")?,
            owner: row.get("owner")?,
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            difficulty: row.get::<_, Json<Rating>>("difficulty")?.0.to_json(),
            date: date(row, "submitted")?,
        })
    })
}
