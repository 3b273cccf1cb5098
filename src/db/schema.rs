//! The format's version, and the steps from each version to the next.

use rusqlite::Connection;

use super::Result;
use crate::names::NameSkeleton;

/// Marks a SQLite file as ours: `QSTL`.
pub(super) const APPLICATION_ID: i32 = 0x5153_544c;

/// Step `n` takes version `n` to `n + 1`. A released step is never edited: add one.
const MIGRATIONS: [&str; 3] =
    [include_str!("v1.sql"), include_str!("v2.sql"), include_str!("v3.sql")];

pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;

pub(super) fn version(db: &Connection) -> Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// A table or index that this database's version has, and that it lacks.
pub(super) fn missing_part(db: &Connection) -> Result<Option<String>> {
    let whole = Connection::open_in_memory()?;
    let mut steps = MIGRATIONS.iter().take(version(db)? as usize);
    steps.try_for_each(|step| whole.execute_batch(step))?;
    let parts = |db: &Connection| -> Result<Vec<String>> {
        db.prepare("SELECT name FROM sqlite_schema")?
            .query_map([], |row| row.get("name"))?
            .collect()
    };
    let present = parts(db)?;
    Ok(parts(&whole)?.into_iter().find(|part| !present.contains(part)))
}

/// Takes all the steps or none.
pub(super) fn migrate(db: &mut Connection) -> Result<()> {
    let transaction = db.transaction()?;
    for (step, next) in MIGRATIONS.iter().zip(1_u32..).skip(version(&transaction)? as usize) {
        transaction.execute_batch(step)?;
        if next == 2 {
            rework_skeletons(&transaction)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", next)?;
    }
    transaction.commit()
}

/// Version 2 tells more names apart, and SQL alone cannot work out how a name looks.
fn rework_skeletons(db: &Connection) -> Result<()> {
    let mut named = db.prepare("SELECT id, name FROM players WHERE small IS NOT NULL")?;
    let named = named.query_map([], |row| Ok((row.get("id")?, row.get("name")?)))?;
    let mut update = db.prepare("UPDATE players SET small = ?2, capital = ?3 WHERE id = ?1")?;
    for (id, name) in named.collect::<Result<Vec<(i64, String)>>>()? {
        let NameSkeleton { small, capital } = NameSkeleton::of(&name);
        update.execute((id, small, capital))?;
    }
    Ok(())
}
