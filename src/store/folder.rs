//! The data folder: its lock, and the checks a database passes before anything is written to it.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Db, schema};
use crate::util::clock::Clock;

const DATABASE: &str = "questline.db";
const RECENT_WRITES: &str = "questline.db-wal";
const LOCK: &str = "questline.lock";
/// How long to wait for another program, such as `questline admin`, to finish a write.
const BUSY_WAIT: Duration = Duration::from_secs(3);
/// A database up to this size is read through before the server starts. A larger one is read
/// through while it runs, so that starting stays quick.
const CHECKED_FIRST: u64 = 32 << 20;

fn database(data_dir: &Path) -> PathBuf {
    data_dir.join(DATABASE)
}

/// The system releases the lock when the process ends, however it ends.
pub(super) fn lock(data_dir: &Path) -> anyhow::Result<File> {
    let mut folder = DirBuilder::new();
    // It holds password hashes and private games.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    let made = folder.recursive(true).create(data_dir);
    let file = made.and_then(|()| File::create(data_dir.join(LOCK)));
    let file = file.map_err(|error| unwritable(data_dir, error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            "another questline server is already using the data folder {}. \
             Stop that one, or give this one its own with --data-dir",
            data_dir.display()
        ),
        Err(TryLockError::Error(error)) => Err(unwritable(data_dir, error)),
    }
}

fn unwritable(data_dir: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(
        "cannot write to the data folder {}: {cause}. \
         Mend its owner or permissions, or choose another with --data-dir",
        data_dir.display()
    )
}

pub(super) fn open_or_create(data_dir: &Path) -> anyhow::Result<Connection> {
    let path = database(data_dir);
    refuse_stray_writes(data_dir)?;
    match path.metadata() {
        Ok(file) => drop(inspect(&path, file.len() <= CHECKED_FIRST)?),
        Err(_) => drop(create_private(&path).map_err(|error| unwritable(data_dir, error))?),
    }
    let open = || {
        let mut db = tune(Connection::open(&path)?)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        schema::migrate(&mut db)?;
        // A read-only file opens without complaint, and would fail the first move.
        db.execute_batch("BEGIN IMMEDIATE; COMMIT")?;
        Ok(db)
    };
    open().map_err(|error: rusqlite::Error| unwritable(data_dir, error))
}

/// A new file that only its owner can read, since it will hold password hashes and private games.
pub(crate) fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// After a crash the latest writes are in a file of their own. SQLite would fold them into a
/// backup that was copied in since, which ruins it, or delete them if the database is gone.
///
/// Call it before any connection is open: closing a file drops the process's locks on it.
fn refuse_stray_writes(data_dir: &Path) -> anyhow::Result<()> {
    let (path, writes) = (database(data_dir), data_dir.join(RECENT_WRITES));
    if !writes.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(());
    }
    let mut header = [0; 19];
    let is_stray = match File::open(&path).and_then(|mut file| file.read_exact(&mut header)) {
        // Byte 18 is 2 in a database that a server has used, and 1 in a backup.
        Ok(()) => header[18] == 1,
        Err(error) => error.kind() != std::io::ErrorKind::PermissionDenied,
    };
    ensure!(
        !is_stray,
        "{} holds the last writes of a database that is no longer at {}. \
         Put that database back, or move this file away too",
        writes.display(),
        path.display()
    );
    Ok(())
}

/// Opens a database that is already there, beside a running server or without one.
pub(crate) fn open_existing(data_dir: &Path, clock: Clock) -> anyhow::Result<Db> {
    let path = database(data_dir);
    refuse_stray_writes(data_dir)?;
    ensure!(
        path.exists() && inspect(&path, false)? > 0,
        "there is no database at {}. Name the server's folder with --data-dir or --config",
        path.display()
    );
    Ok(Db::new(connect(data_dir)?, clock))
}

pub(super) fn connect(data_dir: &Path) -> anyhow::Result<Connection> {
    let path = database(data_dir);
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let db = Connection::open_with_flags(&path, flags).and_then(tune);
    db.with_context(|| format!("cannot open {}", path.display()))
}

fn tune(db: Connection) -> rusqlite::Result<Connection> {
    db.busy_timeout(BUSY_WAIT)?;
    db.set_prepared_statement_cache_capacity(64);
    // Temporary files would need a descriptor, and a crowd may have taken them all.
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY;
         PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864;",
    )?;
    Ok(db)
}

/// Reads through a database that was too large to check before the start.
pub(crate) fn check_if_large(data_dir: &Path) -> anyhow::Result<()> {
    let path = database(data_dir);
    if path.metadata()?.len() > CHECKED_FIRST {
        inspect(&path, true)?;
    }
    Ok(())
}

/// Returns the format version of a database that we can use. It never writes.
fn inspect(path: &Path, every_page: bool) -> anyhow::Result<u32> {
    let name = path.display();
    let damaged = |cause: &dyn std::fmt::Display| {
        anyhow!(
            "{name} is damaged ({cause}). Restore a backup in its place, or move it away to start afresh"
        )
    };
    let failed = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(&error),
        _ => anyhow!("cannot read {name}: {error}. Check its owner and permissions"),
    };
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(failed)?;
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0)).map_err(failed);
    let version = number("PRAGMA user_version")?;
    ensure!(
        version <= schema::VERSION.into(),
        "{name} is from a newer questline: its format version is {version}, and this release reads \
         up to {}. Upgrade questline, or restore an older backup",
        schema::VERSION
    );
    let is_new = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(
        is_new
            || (version > 0
                && number("PRAGMA application_id")? == i64::from(schema::APPLICATION_ID)),
        "{name} is not a questline database. Move it away, or choose another folder with --data-dir"
    );
    if let Some(part) = schema::missing_part(&db).map_err(failed)? {
        return Err(damaged(&format!("{part} is missing")));
    }
    // A migration must not build on damage, however long the check takes.
    if every_page || version < schema::VERSION.into() {
        let verdict = db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
        match verdict.map_err(failed)?.lines().last() {
            Some("ok") => {}
            fault => return Err(damaged(&fault.unwrap_or_default())),
        }
    }
    Ok(version as u32)
}

/// Writes one consistent state of the database to an empty file, while others go on writing.
pub(crate) fn copy(db: &Connection, to: &Path) -> anyhow::Result<()> {
    // In full, since SQLite reads a name that starts with `file:` as an address.
    let to = std::path::absolute(to)?;
    db.execute("VACUUM INTO ?1", [to.to_str().context("its name is not UTF-8")?])?;
    Ok(())
}
