//! The labyrinths and boards that games were played on, the daily ones among them.

use std::sync::Arc;

use jiff::civil::Date;
use rusqlite::params;

use super::values::unreadable;
use super::{Db, Result};
use crate::games::dice::Seed;
use crate::games::{Kind, Layout};
use crate::model::{Course, layout_json};

/// The game that everyone gets on one day.
#[derive(Clone)]
pub(crate) struct Daily {
    pub course: Arc<Course>,
    pub seed: Seed,
}

pub(crate) fn find(db: &Db, course: &Course) -> Result<Option<i64>> {
    db.value("SELECT id FROM courses WHERE digest = ?1", [course.digest])
}

pub(crate) fn ensure(db: &Db, course: &Course) -> Result<i64> {
    if let Some(id) = find(db, course)? {
        return Ok(id);
    }
    db.run(
        "INSERT INTO courses (digest, kind, layout) VALUES (?1, ?2, ?3)",
        params![course.digest, course.kind().to_string(), layout_json(&course.layout)],
    )?;
    Ok(db.last_insert_rowid())
}

/// A layout is parsed once, and shared by all the games that are played on it.
pub(crate) fn load(db: &Db, id: i64, name: String) -> Result<Arc<Course>> {
    let missing = || rusqlite::Error::QueryReturnedNoRows;
    let digest = db.value("SELECT digest FROM courses WHERE id = ?1", [id])?.ok_or_else(missing)?;
    if let Some(layout) = db.layouts.get(&digest) {
        return Ok(Arc::new(Course { name, layout, digest }));
    }
    let json: String =
        db.value("SELECT layout FROM courses WHERE id = ?1", [id])?.ok_or_else(missing)?;
    let layout: Layout = serde_json::from_str(&json).map_err(unreadable)?;
    db.layouts.put(digest, layout.clone());
    Ok(Arc::new(Course { name, layout, digest }))
}

pub(crate) fn daily_name(day: Date) -> String {
    format!("daily-{day}")
}

pub(crate) fn daily(db: &Db, day: Date, kind: Kind) -> Result<Option<Daily>> {
    db.first(
        "SELECT course, seed FROM dailies WHERE day = ?1 AND kind = ?2",
        [day.to_string(), kind.to_string()],
        |row| Ok(Daily { course: load(db, row.get(0)?, daily_name(day))?, seed: row.get(1)? }),
    )
}

/// Returns the day's game, which is `new` unless there was one already.
pub(crate) fn set_daily_if_new(db: &Db, day: Date, new: &Daily) -> Result<Daily> {
    let kind = new.course.kind();
    if let Some(earlier) = daily(db, day, kind)? {
        return Ok(earlier);
    }
    let row = params![day.to_string(), kind.to_string(), ensure(db, &new.course)?, new.seed];
    db.run("INSERT INTO dailies VALUES (?1, ?2, ?3, ?4)", row).map(|_| new.clone())
}
