//! Reads one of the host's folders of labyrinths or boards, within bounds.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use games::words::caseless;
use games::{Course, files, spec};
use net::clean;
use protocol::Kind;
use unicode_normalization::UnicodeNormalization;

const MAX_IGNORED_NAMED: usize = 100;
const MAX_FILES: usize = 1_000;
/// Every file is read at the start and kept in memory, at about five times its size.
const MAX_MEBIBYTES: u64 = 16;

/// A file's stem, as players will see and type it.
pub(crate) fn name_of(path: &Path) -> String {
    clean(&path.file_stem().unwrap_or_default().to_string_lossy()).nfc().collect()
}

/// Why a file was skipped goes in `faults`, and a file of a type that is not read in `ignored`.
pub(super) fn read(
    folder: &Path,
    kind: Kind,
    faults: &mut Vec<String>,
    ignored: &mut Vec<String>,
) -> Vec<Arc<Course>> {
    let shown = folder.display();
    let mut paths = match list_files(folder, ignored) {
        Ok(paths) => paths,
        Err(error) => {
            // Only a folder that the host named is expected to be there.
            let is_default = *folder == *format!("{}s", spec(kind).course_noun);
            if !is_default || folder.exists() {
                faults.push(format!("{shown}: {error}"));
            }
            return Vec::new();
        }
    };
    if paths.len() > MAX_FILES {
        faults.push(format!("{shown}: only {MAX_FILES} files are read from one folder"));
        paths.truncate(MAX_FILES);
    }
    for path in drop_largest(&mut paths) {
        faults.push(format!(
            "{}: only {MAX_MEBIBYTES} MiB are read from one folder, smallest files first",
            path.display()
        ));
    }
    let mut courses = Vec::new();
    let mut taken = BTreeMap::new();
    for path in &paths {
        let name = name_of(path);
        match (files::load(path, Some(kind)), taken.get(&caseless(&name))) {
            (Err(bad), _) => faults.extend(bad.to_string().lines().next().map(String::from)),
            (Ok(_), Some(first)) => {
                faults.push(format!("{path:?}: {first:?} has the same name. Rename one"));
            }
            (Ok(loaded), None) => {
                taken.insert(caseless(&name), path);
                courses.push(Course::new(name, loaded.content.into()));
            }
        }
    }
    courses
}

/// The `.txt` and `.csv` files, in order, and one past the limit at most. Others go in `ignored`.
fn list_files(folder: &Path, ignored: &mut Vec<String>) -> io::Result<Vec<PathBuf>> {
    let is_known =
        |ending: &OsStr| ["txt", "csv"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let path = entry.path();
        if path.extension().is_some_and(is_known) && path.is_file() {
            paths.push(path);
        } else if ignored.len() < MAX_IGNORED_NAMED {
            ignored.push(clean(&path.to_string_lossy()));
        }
        if paths.len() > MAX_FILES {
            break;
        }
    }
    paths.sort();
    ignored.sort();
    Ok(paths)
}

/// Takes out the largest files until the rest fit the limit, and returns them.
fn drop_largest(paths: &mut Vec<PathBuf>) -> Vec<PathBuf> {
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    paths.sort_by_cached_key(size);
    let mut total = 0;
    let fitting = paths.iter().take_while(|path| {
        // A larger file is refused unread, for a reason of its own.
        total += size(path).min(files::MAX_BYTES as u64);
        total <= MAX_MEBIBYTES << 20
    });
    let dropped = paths.split_off(fitting.count());
    paths.sort();
    dropped
}
