//! What each class has been set.

use games::words::caseless;
use jiff::Timestamp;
use protocol::Kind;
use rusqlite::{Params, Row, params};

use super::classes::{self, CLASS};
use crate::class::{Assignment, Task};
use crate::db::values::{Parsed, optional_time};
use crate::db::{Db, Result};
use crate::ids::{AssignmentId, ClassId, GameId, PlayerId};
use crate::table::sql::courses;

const IS_SET_FOR_PUPIL: &str = "a.class IN (SELECT class FROM class_rows WHERE player = ?1)";

/// In the order that they were set. `condition` may use `a`, the assignment.
fn all_where(db: &Db, condition: &str, params: impl Params) -> Result<Vec<Assignment>> {
    let sql = format!(
        "SELECT a.id, a.name, due, kind, course, course_name, level, size, race, {CLASS}
         FROM assignments a JOIN classes ON classes.id = class WHERE {condition} ORDER BY a.id"
    );
    db.all(&sql, params, |row| {
        Ok(Assignment {
            id: row.get("id")?,
            class: classes::class(row)?,
            name: row.get("name")?,
            task: task(db, row)?,
            due: optional_time(row, "due")?,
        })
    })
}

fn task(db: &Db, row: &Row) -> Result<Task> {
    let kind = || row.get("kind").map(|Parsed(kind)| kind);
    Ok(if let Some(course) = row.get("course")? {
        Task::Solve(courses::load(db, course, row.get("course_name")?)?)
    } else if let Some(Parsed(level)) = row.get("level")? {
        Task::SolveNew { kind: kind()?, level }
    } else if let Some(size) = row.get("size")? {
        Task::Make { kind: kind()?, size }
    } else if let Some(race) = row.get("race")? {
        Task::Race(race)
    } else {
        Task::CalledOff
    })
}

pub(crate) fn of_class(db: &Db, class: ClassId) -> Result<Vec<Assignment>> {
    all_where(db, "class = ?1", [class])
}

pub(crate) fn of_pupil(db: &Db, player: PlayerId) -> Result<Vec<Assignment>> {
    all_where(db, IS_SET_FOR_PUPIL, [player])
}

/// `None` unless it is set for this pupil.
pub(crate) fn by_id(db: &Db, player: PlayerId, id: AssignmentId) -> Result<Option<Assignment>> {
    Ok(all_where(db, &format!("{IS_SET_FOR_PUPIL} AND a.id = ?2"), params![player, id])?.pop())
}

/// Those of any class.
pub(crate) fn called(db: &Db, name: &str) -> Result<Vec<Assignment>> {
    all_where(db, "a.key = ?1", [caseless(name)])
}

/// Those that ask this pupil for a file of this title.
pub(crate) fn asking_for(db: &Db, player: PlayerId, title: &str) -> Result<Vec<Assignment>> {
    let condition =
        "a.id IN (SELECT assignment FROM files_asked_for WHERE player = ?1 AND key = ?2)";
    all_where(db, condition, params![player, caseless(title)])
}

/// Those that have this pupil solve the course with this digest.
pub(crate) fn on_course(db: &Db, player: PlayerId, digest: [u8; 32]) -> Result<Vec<Assignment>> {
    let condition = format!(
        "{IS_SET_FOR_PUPIL} AND (SELECT id FROM courses WHERE digest = ?2) =
           coalesce(a.course, (SELECT course FROM work WHERE assignment = a.id AND player = ?1))"
    );
    all_where(db, &condition, params![player, digest])
}

/// The name of a class that `race` is set for, unless it is set for none, or for one of this player's.
pub(crate) fn class_that_keeps_out(
    db: &Db,
    player: PlayerId,
    race: GameId,
) -> Result<Option<String>> {
    let sql = format!(
        "SELECT classes.name FROM assignments JOIN classes ON classes.id = class WHERE race = ?2
           AND NOT EXISTS (SELECT 1 FROM assignments a WHERE race = ?2 AND {IS_SET_FOR_PUPIL})"
    );
    db.value(&sql, params![player, race])
}

/// A pupil has one file of each name. This is a class that asks one of this class's pupils for
/// another kind of file under `name`.
pub(crate) fn class_asking_otherwise(
    db: &Db,
    class: ClassId,
    name: &str,
    kind: Kind,
) -> Result<Option<String>> {
    let sql = "SELECT classes.name FROM class_rows own JOIN files_asked_for f USING (player)
                 JOIN assignments a ON a.id = assignment JOIN classes ON classes.id = a.class
               WHERE own.class = ?1 AND f.key = ?2 AND f.kind != ?3";
    db.value(sql, params![class, caseless(name), kind.to_string()])
}

pub(crate) fn races(db: &Db) -> Result<Vec<GameId>> {
    db.column("SELECT race FROM assignments WHERE race IS NOT NULL", [])
}

pub(crate) fn add(
    db: &Db,
    class: ClassId,
    name: &str,
    task: &Task,
    due: Option<Timestamp>,
) -> Result<AssignmentId> {
    let sql = "INSERT INTO assignments (class, key, name, due, kind) VALUES (?1, ?2, ?3, ?4, ?5)";
    let kind = task.kind().map(|kind| kind.to_string());
    db.run(sql, params![class, caseless(name), name, due.map(|due| due.as_microsecond()), kind])?;
    let id = AssignmentId(db.last_insert_rowid());
    let set = |columns: &str| format!("UPDATE assignments SET {columns} WHERE id = ?1");
    match task {
        Task::Solve(course) => {
            let stored = courses::ensure(db, course)?;
            db.run(&set("course = ?2, course_name = ?3"), params![id, stored, course.name])
        }
        Task::SolveNew { level, .. } => db.run(&set("level = ?2"), params![id, level.to_string()]),
        Task::Make { size, .. } => db.run(&set("size = ?2"), params![id, size]),
        Task::Race(race) => db.run(&set("race = ?2"), params![id, race]),
        Task::CalledOff => Ok(0),
    }?;
    Ok(id)
}

pub(crate) fn set_due(db: &Db, id: AssignmentId, due: Option<Timestamp>) -> Result<()> {
    let due = due.map(|due| due.as_microsecond());
    db.run("UPDATE assignments SET due = ?2 WHERE id = ?1", params![id, due]).map(drop)
}

/// Its marks go with it.
pub(crate) fn delete(db: &Db, id: AssignmentId) -> Result<()> {
    db.run("DELETE FROM assignments WHERE id = ?1", [id]).map(drop)
}
