//! `fellowship.txt`: the summaries of finished quests, as a convenience.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::identity::DeletedNames;
use crate::ids::GameId;
use crate::names::DELETED;
use crate::screens::TableScene;

const FILE: &str = "fellowship.txt";
const OLDER_FILE: &str = "fellowship.1.txt";
/// What stands between the course and the players in a heading.
const PLAYED_BY: &str = ", played by ";
const ROTATE_AT: u64 = 10 << 20;

pub(crate) enum SummaryFile {
    /// A server appends each summary to the file in its data folder.
    InDataFolder(PathBuf),
    /// Local play leaves its one summary in the current folder.
    InCurrentFolder,
    /// `admin` only takes names out. It may be run by root, and must leave no new file that the
    /// server cannot write to.
    OnlyErasing(PathBuf),
    /// The arena leaves nothing behind.
    Nowhere,
}

impl SummaryFile {
    /// A failure is only logged: the game itself is safe in the store.
    pub(super) fn write(&self, heading: &str, summary: &str) {
        let entry = format!("== {heading} ==\n{summary}\n\n");
        let written = match self {
            Self::InDataFolder(folder) => append(folder, &entry),
            Self::InCurrentFolder => fs::write(FILE, entry),
            Self::OnlyErasing(_) | Self::Nowhere => Ok(()),
        };
        if let Err(error) = written {
            tracing::warn!(%error, "cannot write {FILE}");
        }
    }

    /// Takes a deleted person out of both files. Each is written in place, and so keeps its owner.
    pub(super) fn erase(&self, deleted_names: &DeletedNames) -> io::Result<()> {
        let (Self::InDataFolder(folder) | Self::OnlyErasing(folder)) = self else { return Ok(()) };
        for path in [FILE, OLDER_FILE].map(|name| folder.join(name)) {
            if !path.is_file() {
                continue;
            }
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let erase = |line: &str| without(deleted_names, line).unwrap_or_else(|| line.into());
            let erased: String = text.split_inclusive('\n').map(erase).collect();
            if erased != text {
                fs::write(path, erased)?;
            }
        }
        Ok(())
    }
}

pub(super) fn heading(scene: &TableScene, ended: Timestamp) -> String {
    let time = ended.strftime("%F %R UTC");
    format!("Game {}: {}{PLAYED_BY}{}, {time}", scene.game, scene.course.name, scene.players())
}

/// A heading with their names taken out. `None` for any other line, since only headings name people.
fn without(deleted_names: &DeletedNames, line: &str) -> Option<String> {
    let (start, rest) = line.rsplit_once(PLAYED_BY)?;
    let (game, mut course) = start.split_once(": ")?;
    let id = GameId(game.rsplit(' ').next()?.parse().ok()?);
    let (players, time) = rest.rsplit_once(", ")?;
    if deleted_names.is_their_course(course) {
        course = DELETED;
    }
    let erase = |word: &str| {
        let name = word.trim_end_matches(',');
        if deleted_names.is_their_name(id, name) {
            word.replacen(name, DELETED, 1)
        } else {
            word.into()
        }
    };
    let players: Vec<String> = players.split(' ').map(erase).collect();
    Some(format!("{game}: {course}{PLAYED_BY}{}, {time}", players.join(" ")))
}

fn append(folder: &Path, entry: &str) -> io::Result<()> {
    let path = folder.join(FILE);
    if path.metadata().is_ok_and(|file| file.len() + entry.len() as u64 > ROTATE_AT) {
        fs::rename(&path, folder.join(OLDER_FILE))?;
    }
    File::options().create(true).append(true).open(path)?.write_all(entry.as_bytes())
}
