//! Each class, and its list.

use games::words::caseless;
use jiff::tz::TimeZone;
use protocol::ClassRow;
use rusqlite::{Row, params};

use super::{assignments, work};
use crate::catalog;
use crate::class::roster::Person;
use crate::class::{Class, ClassName, Pupil, Roster, RosterRow};
use crate::db::values::{Json, unreadable};
use crate::db::{Db, Result};
use crate::ids::{ClassId, PlayerId};

/// What [`class`] reads.
pub(super) const CLASS: &str = "classes.id AS class_id, classes.name AS class_name, zone";
/// What [`pupil`] reads, from `class_rows r` and `players`.
const PUPIL: &str = "player, players.name AS account_name, r.name AS full_name, key, ids";

pub(super) fn class(row: &Row) -> Result<Class> {
    let zone = TimeZone::get(&row.get::<_, String>("zone")?).map_err(unreadable)?;
    Ok(Class { id: row.get("class_id")?, name: row.get("class_name")?, zone })
}

fn pupil(row: &Row) -> Result<Pupil> {
    let person = Person {
        full_name: row.get("full_name")?,
        key: row.get("key")?,
        ids: row.get::<_, Json<_>>("ids")?.0,
    };
    Ok(Pupil { player: row.get("player")?, account: row.get("account_name")?, person })
}

pub(crate) fn all(db: &Db) -> Result<Vec<Class>> {
    db.all(&format!("SELECT {CLASS} FROM classes ORDER BY key"), [], class)
}

pub(crate) fn of_pupil(db: &Db, player: PlayerId) -> Result<Vec<Class>> {
    let sql = format!(
        "SELECT {CLASS} FROM class_rows JOIN classes ON classes.id = class WHERE player = ?1
         ORDER BY classes.key"
    );
    db.all(&sql, [player], class)
}

pub(crate) fn summaries(db: &Db) -> Result<Vec<ClassRow>> {
    let sql =
        "SELECT name, (SELECT count(player) FROM class_rows WHERE class = classes.id) AS pupils,
                      (SELECT count(*) FROM assignments WHERE class = classes.id) AS assignments
               FROM classes ORDER BY key";
    db.all(sql, [], |row| {
        Ok(ClassRow {
            name: row.get("name")?,
            pupils: row.get("pupils")?,
            assignments: row.get("assignments")?,
        })
    })
}

pub(crate) fn roster(db: &Db, class: ClassId) -> Result<Roster> {
    let sql = "SELECT titles, headings, name_columns FROM classes WHERE id = ?1";
    let top = db.first(sql, [class], |row| row.try_into())?;
    let Some((Json(titles), Json(headings), Json(name_columns))) = top else {
        return Ok(Roster::default());
    };
    let sql = format!(
        "SELECT cells, {PUPIL} FROM class_rows r LEFT JOIN players ON id = player
         WHERE class = ?1 ORDER BY place"
    );
    let rows = db.all(&sql, [class], |row| {
        let player: Option<PlayerId> = row.get("player")?;
        let pupil = player.map(|_| pupil(row)).transpose()?;
        Ok(RosterRow { cells: row.get::<_, Json<_>>("cells")?.0, pupil })
    })?;
    Ok(Roster { titles, headings, name_columns, rows })
}

/// In the list's order.
pub(crate) fn pupils(db: &Db, class: ClassId) -> Result<Vec<Pupil>> {
    let sql = format!(
        "SELECT {PUPIL} FROM class_rows r JOIN players ON id = player WHERE class = ?1 ORDER BY place"
    );
    db.all(&sql, [class], pupil)
}

/// As the first of their classes has them.
pub(crate) fn as_pupil(db: &Db, player: PlayerId) -> Result<Option<Pupil>> {
    let sql =
        format!("SELECT {PUPIL} FROM class_rows r JOIN players ON id = player WHERE player = ?1");
    db.first(&sql, [player], pupil)
}

/// The pupils of every class who have this person's name.
pub(in crate::class) fn namesakes(db: &Db, person: &Person) -> Result<Vec<Pupil>> {
    let sql =
        format!("SELECT {PUPIL} FROM class_rows r JOIN players ON id = player WHERE key = ?1");
    db.all(&sql, [&person.key], pupil)
}

/// Makes the class if it is new, in this machine's time zone.
pub(in crate::class) fn save(db: &Db, name: &ClassName, roster: &Roster) -> Result<()> {
    let zone = TimeZone::system();
    let sql = "INSERT INTO classes (key, name, zone, titles, headings, name_columns)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6)
               ON CONFLICT DO UPDATE SET titles = ?4, headings = ?5 RETURNING id";
    let name = name.as_str();
    let zone = zone.iana_name().unwrap_or("UTC");
    let row = params![
        caseless(name),
        name,
        zone,
        Json(&roster.titles),
        Json(&roster.headings),
        Json(&roster.name_columns)
    ];
    let class: Option<ClassId> = db.value(sql, row)?;
    db.run("DELETE FROM class_rows WHERE class = ?1", [class])?;
    for (RosterRow { cells, pupil }, place) in roster.rows.iter().zip(0_u32..) {
        let person = pupil.as_ref().map(|pupil| &pupil.person);
        db.run(
            "INSERT INTO class_rows (class, place, player, name, key, ids, cells)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![
                class,
                place,
                pupil.as_ref().map(|pupil| pupil.player),
                person.map(|person| &person.full_name),
                person.map(|person| &person.key),
                person.map(|person| Json(&person.ids)),
                Json(cells)
            ],
        )?;
    }
    Ok(())
}

pub(crate) fn set_zone(db: &Db, class: ClassId, zone: &str) -> Result<()> {
    db.run("UPDATE classes SET zone = ?2 WHERE id = ?1", params![class, zone]).map(drop)
}

/// Their marks in this class go with their row. So do their files that are not due yet and that no
/// other class asks for, which would otherwise be open to their classmates.
pub(crate) fn remove_pupil(db: &Db, class: ClassId, player: PlayerId) -> Result<()> {
    for assignment in assignments::of_class(db, class)? {
        let is_hidden = work::of_pupil(db, &assignment, player)?.file.is_some()
            && !assignment.is_due(db.time());
        if is_hidden && assignments::asking_for(db, player, &assignment.name)?.len() == 1 {
            catalog::sql::remove(db, player, &assignment.name)?;
        }
    }
    for sql in [
        "DELETE FROM work WHERE player = ?2 AND assignment IN (SELECT id FROM assignments WHERE class = ?1)",
        "DELETE FROM class_rows WHERE class = ?1 AND player = ?2",
    ] {
        db.run(sql, params![class, player])?;
    }
    Ok(())
}

pub(crate) fn delete(db: &Db, class: ClassId) -> Result<()> {
    for sql in [
        "DELETE FROM assignments WHERE class = ?1",
        "DELETE FROM class_rows WHERE class = ?1",
        "DELETE FROM classes WHERE id = ?1",
    ] {
        db.run(sql, [class])?;
    }
    Ok(())
}
