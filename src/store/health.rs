//! Whether a file is a database of ours, of a version that we read, and undamaged. Nothing here
//! writes to it.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use rusqlite::{Connection, ErrorCode, InterruptHandle, OpenFlags};
use tokio::sync::oneshot;

use super::schema;

/// A database up to this size is read through before the server starts. A larger one is read
/// through while it runs, so that starting stays quick.
const CHECKED_FIRST: u64 = 32 << 20;

/// A check of every page that runs beside the server. Dropping it stops it, and closes the file.
pub(crate) struct LateCheck {
    damage: oneshot::Receiver<anyhow::Error>,
    interrupt: InterruptHandle,
    thread: std::thread::JoinHandle<()>,
}

/// Left beside a database that was found damaged while in use. It is then checked before any start.
fn damage_mark(database: &Path) -> PathBuf {
    database.with_extension("damaged")
}

/// The checks before a server starts.
pub(super) fn check_before_start(path: &Path) -> anyhow::Result<()> {
    let db = open(path)?;
    let is_large = path.metadata()?.len() > CHECKED_FIRST;
    // A migration must not build on damage, however long the check takes.
    if version(&db, path)? < schema::VERSION || !is_large || damage_mark(path).exists() {
        check_pages(&db, path)?;
        let _ = fs::remove_file(damage_mark(path));
    }
    Ok(())
}

impl LateCheck {
    /// `None` for a database that is small enough to have been checked already.
    pub(crate) fn begin(data_dir: &Path) -> anyhow::Result<Option<Self>> {
        let path = super::folder::database(data_dir);
        if path.metadata()?.len() <= CHECKED_FIRST {
            return Ok(None);
        }
        let (db, (found, damage)) = (open(&path)?, oneshot::channel());
        let interrupt = db.get_interrupt_handle();
        let thread = std::thread::spawn(move || {
            if let Err(error) = check_pages(&db, &path)
                && !db.is_interrupted()
                && !found.is_closed()
            {
                let _ = fs::write(damage_mark(&path), format!("{error}\n"));
                let _ = found.send(error);
            }
        });
        Ok(Some(Self { damage, interrupt, thread }))
    }

    /// Never resolves for a sound database.
    pub(crate) async fn damage(&mut self) -> anyhow::Error {
        match (&mut self.damage).await {
            Ok(error) => error,
            Err(_) => std::future::pending().await,
        }
    }
}

impl Drop for LateCheck {
    fn drop(&mut self) {
        self.damage.close();
        // An interrupt that comes before the check has begun is lost.
        while !self.thread.is_finished() {
            self.interrupt.interrupt();
            std::thread::sleep(Duration::from_millis(1));
        }
    }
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

fn check_pages(db: &Connection, path: &Path) -> anyhow::Result<()> {
    let verdict = db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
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
            let advice = super::folder::advice(path.parent().unwrap_or(path));
            anyhow!("cannot read {}: {error}. {advice}", path.display())
        }
    }
}
