//! The labyrinths and boards that games were played on, the daily ones among them.

use std::sync::Arc;

use jiff::civil::Date;
use rusqlite::params;

use super::values::unreadable;
use super::{Db, Result};
use crate::games::Kind;
use crate::games::dice::Seed;
use crate::model::{Course, layout_json};

/// The game that everyone gets on one day.
#[derive(Clone)]
pub(crate) struct Daily {
    pub course: Arc<Course>,
    pub seed: Seed,
}

pub(super) fn find(db: &Db, course: &Course) -> Result<Option<i64>> {
    db.value("SELECT id FROM courses WHERE digest = ?1", [course.digest])
}

pub(super) fn ensure(db: &Db, course: &Course) -> Result<i64> {
    if let Some(id) = find(db, course)? {
        return Ok(id);
    }
    db.run(
        "INSERT INTO courses (digest, kind, layout) VALUES (?1, ?2, ?3)",
        params![course.digest, course.kind().to_string(), layout_json(&course.layout)],
    )?;
    Ok(db.last_insert_rowid())
}

pub(super) fn load(db: &Db, id: i64, name: String) -> Result<Arc<Course>> {
    let course = db.first("SELECT digest, layout FROM courses WHERE id = ?1", [id], |row| {
        let layout = serde_json::from_str(&row.get::<_, String>(1)?).map_err(unreadable)?;
        Ok(Arc::new(Course { name, digest: row.get(0)?, layout }))
    })?;
    course.ok_or(rusqlite::Error::QueryReturnedNoRows)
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

pub(crate) fn set_daily(db: &Db, day: Date, daily: &Daily) -> Result<()> {
    let (kind, course) = (daily.course.kind().to_string(), ensure(db, &daily.course)?);
    let row = params![day.to_string(), kind, course, daily.seed];
    db.run("INSERT INTO dailies VALUES (?1, ?2, ?3, ?4)", row).map(drop)
}
