//! Copying the database while others go on writing to it.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};

use super::{Db, health};

/// The copy is made under another name, and gets this one only once it is whole, checked and synced.
pub(crate) fn write(db: &Db, path: &Path) -> anyhow::Result<()> {
    let name = path.display();
    let taken =
        || format!("{name} is already there, and a backup never overwrites. Name a new file");
    if path.symlink_metadata().is_ok() {
        bail!(taken());
    }
    // An absolute path, since SQLite reads a name that starts with `file:` as a URI.
    let whole = std::path::absolute(path).with_context(|| format!("cannot make {name}"))?;
    let folder = whole.parent().unwrap_or(&whole);
    // Only its owner can read it, and it is removed if it is dropped.
    let partial =
        tempfile::Builder::new().prefix(".questline-").suffix(".partial").tempfile_in(folder);
    let partial = partial.with_context(|| format!("cannot make {name}"))?;
    let copy = || {
        db.execute("VACUUM INTO ?1", [partial.path().to_str().context("its name is not UTF-8")?])?;
        anyhow::Ok(partial.as_file().sync_all()?)
    };
    copy().with_context(|| format!("cannot write {name}"))?;
    let original = db.path().context("the database has no file")?;
    health::check_copy(partial.path(), Path::new(original)).context("no backup was made")?;
    match partial.persist_noclobber(&whole) {
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => bail!(taken()),
        named => named.with_context(|| format!("cannot make {name}"))?,
    };
    system::sync_folder(folder).with_context(|| format!("cannot sync {name}"))
}
