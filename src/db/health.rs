//! Whether a file is a database of ours, of a version that we read, and undamaged. Nothing here
//! writes to it.

use std::fmt::Display;
use std::path::Path;

use anyhow::{anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{disk, schema};

/// Reads every page before a server starts, so that no move is ever written to a damaged file.
pub(super) fn check_before_start(path: &Path) -> anyhow::Result<()> {
    let db = open(path)?;
    // A migration builds on the indexes too, and happens once, so it gets the slower check.
    let is_older = version(&db, path)? < schema::VERSION;
    check(&db, path, if is_older { "integrity_check" } else { "quick_check" })
}

/// Checks the pages of `copy`, and that each index agrees with its table. Damage is reported as
/// that of the `original`, where it came from.
pub(super) fn check_copy(copy: &Path, original: &Path) -> anyhow::Result<()> {
    check(&open(copy)?, original, "integrity_check")
}

pub(super) fn open(path: &Path) -> anyhow::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
        .map_err(|error| unreadable(path, error))
}

/// The format version of a database that we can use, or 0 for an empty one.
pub(super) fn version(db: &Connection, path: &Path) -> anyhow::Result<u32> {
    let name = path.display();
    let number = |sql| {
        db.query_row(sql, [], |row| row.get::<_, i64>(0)).map_err(|error| unreadable(path, error))
    };
    let version = number("PRAGMA user_version")?;
    ensure!(
        version <= schema::VERSION.into(),
        "{name} is from a newer questline: its format version is {version}, and this release reads \
         up to {}. Upgrade questline, or restore an older backup",
        schema::VERSION
    );
    let is_new = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    let is_ours =
        version > 0 && number("PRAGMA application_id")? == i64::from(schema::APPLICATION_ID);
    ensure!(
        is_new || is_ours,
        "{name} is not a questline database. Move it away, or choose another folder with --data-dir"
    );
    match schema::missing_part(db).map_err(|error| unreadable(path, error))? {
        Some(part) => Err(damaged(path, format!("{part} is missing"))),
        None => Ok(version as u32),
    }
}

fn check(db: &Connection, path: &Path, pragma: &str) -> anyhow::Result<()> {
    let verdict = db.query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get::<_, String>(0));
    match verdict.map_err(|error| unreadable(path, error))?.lines().last() {
        Some("ok") => Ok(()),
        fault => Err(damaged(path, fault.unwrap_or_default())),
    }
}

fn damaged(path: &Path, cause: impl Display) -> anyhow::Error {
    let name = path.display();
    anyhow!(
        "{name} is damaged ({cause}). Restore a backup in its place, or move it away to start afresh"
    )
}

fn unreadable(path: &Path, error: rusqlite::Error) -> anyhow::Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(path, error),
        _ => {
            let advice = disk::advice(path.parent().unwrap_or(path));
            anyhow!("cannot read {}: {error}. {advice}", path.display())
        }
    }
}
