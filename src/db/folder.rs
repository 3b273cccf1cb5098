//! The data folder: its lock, and opening the database in it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::disk::{Disk, Room, advice};
use super::{Db, health, schema};
use crate::util::clock::Clock;

const DATABASE: &str = "questline.db";
const RECENT_WRITES: &str = "questline.db-wal";
const RECENT_WRITES_INDEX: &str = "questline.db-shm";
const SWITCH_JOURNAL: &str = "questline.db-journal";
const LOCK: &str = "questline.lock";
/// How long to wait for another program, such as `questline admin`, to finish a write.
const BUSY_WAIT: Duration = Duration::from_secs(3);

pub(super) fn database(data_dir: &Path) -> PathBuf {
    data_dir.join(DATABASE)
}

/// The system releases the lock when the process ends, however it ends.
fn lock(data_dir: &Path) -> anyhow::Result<File> {
    // It holds password hashes and private games.
    let made = system::create_private_folder(data_dir);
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

/// Whether a server is running on this folder.
pub(crate) fn is_in_use(data_dir: &Path) -> bool {
    let lock = File::open(data_dir.join(LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn unwritable(data_dir: &Path, cause: impl Display) -> anyhow::Error {
    anyhow!("cannot write to the data folder {}: {cause}. {}", data_dir.display(), advice(data_dir))
}

/// Returns the folder's lock, and a database of today's format.
pub(super) fn open_or_create(data_dir: &Path) -> anyhow::Result<(File, Connection)> {
    refuse_read_only(data_dir)?;
    let path = database(data_dir);
    let lock = lock(data_dir)?;
    if Room::at(data_dir) == Room::Nothing {
        Disk::at(data_dir).give_up_spare();
    }
    refuse_stray_writes(data_dir)?;
    if path.exists() {
        roll_back_switch(data_dir).map_err(|error| unwritable(data_dir, error))?;
        health::check_before_start(&path)?;
    } else {
        system::create_private(&path).map_err(|error| unwritable(data_dir, error))?;
    }
    let open = || {
        let mut db = tune(Connection::open(&path)?)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        schema::migrate(&mut db).map(|()| db)
    };
    Ok((lock, open().map_err(|error: rusqlite::Error| unwritable(data_dir, error))?))
}

/// A database of today's format, in a folder that no one else knows of yet.
pub(crate) fn create(data_dir: &Path, clock: Clock) -> anyhow::Result<Db> {
    let (_lock, connection) = open_or_create(data_dir)?;
    Ok(Db::new(connection, clock))
}

/// A backup or a new file is switched to the write-ahead log at its first start. If that was cut
/// short, SQLite must undo it before the checks can read the file, and it does so at any read.
fn roll_back_switch(data_dir: &Path) -> rusqlite::Result<()> {
    if data_dir.join(SWITCH_JOURNAL).exists() {
        schema::version(&Connection::open(database(data_dir))?)?;
    }
    Ok(())
}

/// SQLite would open such a file without complaint, and then fail every move.
fn refuse_read_only(data_dir: &Path) -> anyhow::Result<()> {
    for path in [DATABASE, RECENT_WRITES, RECENT_WRITES_INDEX].map(|name| data_dir.join(name)) {
        let Ok(file) = path.metadata() else { continue };
        ensure!(
            system::may_write(&path) && !file.permissions().readonly(),
            "cannot write to {}: it is read-only, or another user's. Mend its owner or permissions",
            path.display()
        );
    }
    Ok(())
}

/// After a crash the latest writes are in a file of their own. SQLite would fold them into a
/// backup that was copied in since, which ruins it, or delete them if the database is gone.
///
/// Call it before any connection is open: closing a file drops the process's locks on it.
fn refuse_stray_writes(data_dir: &Path) -> anyhow::Result<()> {
    let path = database(data_dir);
    let writes = data_dir.join(RECENT_WRITES);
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
        path.exists() && health::version(&health::open(&path)?, &path)? > 0,
        "there is no database at {}. Name the server's folder with --data-dir or --config",
        path.display()
    );
    Ok(Db::new(connect(data_dir)?, clock))
}

/// One more connection for a server that has the folder open, for work that the writer cannot do.
pub(crate) fn connect_again(data_dir: &Path, clock: Clock) -> anyhow::Result<Db> {
    Ok(Db::new(connect(data_dir)?, clock))
}

pub(crate) fn require_current_format(db: &Db) -> anyhow::Result<()> {
    ensure!(
        schema::version(db)? == schema::VERSION,
        "this database is of an older release. Start this release's server on it once, to upgrade it"
    );
    Ok(())
}

pub(super) fn connect(data_dir: &Path) -> anyhow::Result<Connection> {
    let path = database(data_dir);
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let db = Connection::open_with_flags(&path, flags).and_then(tune);
    db.with_context(|| format!("cannot open {}", path.display()))
}

pub(super) fn tune(db: Connection) -> rusqlite::Result<Connection> {
    db.busy_timeout(BUSY_WAIT)?;
    db.set_prepared_statement_cache_capacity(256);
    // Otherwise a statement with a bound limit is planned again each time that it runs.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // Temporary files would need a descriptor, and a crowd may have taken them all.
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY;
         PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864;
         PRAGMA secure_delete = ON;",
    )?;
    Ok(db)
}
