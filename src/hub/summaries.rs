//! `fellowship.txt`: the summaries of finished quests, as a convenience.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FILE: &str = "fellowship.txt";
const OLDER_FILE: &str = "fellowship.1.txt";
const ROTATE_AT: u64 = 10 << 20;

pub(crate) enum SummaryFile {
    /// A server appends each summary to the file in its data folder.
    InDataFolder(PathBuf),
    /// Local play leaves its one summary in the current folder.
    InCurrentFolder,
    /// `admin` may be run by root, and must leave no file that the server cannot write to.
    Nowhere,
}

impl SummaryFile {
    /// A failure is only logged: the game itself is safe in the store.
    pub(super) fn write(&self, heading: &str, summary: &str) {
        let entry = format!("== {heading} ==\n{summary}\n\n");
        let written = match self {
            Self::InDataFolder(folder) => append(folder, &entry),
            Self::InCurrentFolder => fs::write(FILE, entry),
            Self::Nowhere => Ok(()),
        };
        if let Err(error) = written {
            tracing::warn!(%error, "cannot write {FILE}");
        }
    }
}

fn append(folder: &Path, entry: &str) -> io::Result<()> {
    let path = folder.join(FILE);
    if path.metadata().is_ok_and(|file| file.len() + entry.len() as u64 > ROTATE_AT) {
        fs::rename(&path, folder.join(OLDER_FILE))?;
    }
    File::options().create(true).append(true).open(path)?.write_all(entry.as_bytes())
}
