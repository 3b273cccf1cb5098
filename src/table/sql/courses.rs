//! The labyrinths and boards that games were played on.

use std::sync::Arc;

use games::{Course, Layout, layout_json};
use rusqlite::params;

use crate::db::values::unreadable;
use crate::db::{Db, Result};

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
