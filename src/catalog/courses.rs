//! A set of labyrinths and boards: those built in, and those in the host's two folders.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use games::files::{self, Content};
use games::words::{caseless, nearest, quote};
use games::{Course, Layout, spec};
use include_dir::{Dir, include_dir};
use net::clean;
use protocol::{Code, CourseName, Kind, Refusal, Reloaded};
use unicode_normalization::UnicodeNormalization;

static LABYRINTHS: Dir = include_dir!("$CARGO_MANIFEST_DIR/labyrinths");
static BOARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");

const MAX_IGNORED_NAMED: usize = 100;
const MAX_FILES: usize = 1_000;
/// Every file is read at the start and kept in memory, at about five times its size.
const MAX_MEBIBYTES: u64 = 16;

#[derive(Clone)]
pub(crate) struct Folders {
    pub labyrinths: PathBuf,
    pub boards: PathBuf,
}

pub(crate) struct Courses {
    pub(super) folders: Option<Folders>,
    /// By kind and by the name in lower case.
    by_name: BTreeMap<(Kind, String), Arc<Course>>,
    /// The first few files of a type that is not read.
    ignored: Vec<String>,
    /// The built-in ones that a file stands in for.
    replaced: Vec<CourseName>,
}

fn label(course: &Arc<Course>) -> CourseName {
    CourseName { kind: course.kind(), name: course.name.clone() }
}

/// A file's stem, as players will see and type it.
pub(crate) fn name_of(path: &Path) -> String {
    clean(&path.file_stem().unwrap_or_default().to_string_lossy()).nfc().collect()
}

impl Courses {
    /// Returns the faults of the files that were skipped, which are also logged.
    pub(crate) fn load(folders: Option<Folders>) -> (Self, Vec<String>) {
        let mut faults = Vec::new();
        let mut courses = Self {
            folders: folders.clone(),
            by_name: BTreeMap::new(),
            ignored: Vec::new(),
            replaced: Vec::new(),
        };
        for file in LABYRINTHS.files().chain(BOARDS.files()) {
            match files::parse(&file.path().to_string_lossy(), file.contents(), None) {
                Ok(loaded) => courses.add(file.path(), loaded.content.into()),
                Err(bad) => faults.push(bad.to_string()),
            }
        }
        if let Some(Folders { labyrinths, boards }) = &folders {
            courses.add_folder(labyrinths, Kind::Quest, &mut faults);
            courses.add_folder(boards, Kind::Zero, &mut faults);
        }
        faults.iter().for_each(|fault| tracing::warn!("skipped {fault}"));
        for file in &courses.ignored {
            tracing::info!("skipped {file}: only .txt and .csv files are read");
        }
        for CourseName { kind, name } in &courses.replaced {
            tracing::info!("a file replaces the built-in {} {name}", spec(*kind).course_noun);
        }
        (courses, faults)
    }

    /// How these differ from those that were on offer `before`.
    pub(super) fn since(&self, before: &Self, faults: Vec<String>) -> Reloaded {
        let only_in = |one: &Self, other: &Self| {
            let lacking = one.by_name.iter().filter(|(key, _)| !other.by_name.contains_key(key));
            lacking.map(|(_, course)| label(course)).collect()
        };
        let changed = self.by_name.iter().filter(|(key, course)| {
            before.by_name.get(key).is_some_and(|earlier| earlier.digest != course.digest)
        });

        Reloaded {
            labyrinths: self.names(Kind::Quest).count(),
            boards: self.names(Kind::Zero).count(),
            faults,
            ignored: self.ignored.clone(),
            added: only_in(self, before),
            changed: changed.map(|(_, course)| label(course)).collect(),
            removed: only_in(before, self),
            replaced: self.replaced.clone(),
        }
    }

    fn add(&mut self, path: &Path, layout: Layout) {
        let course = Course::new(name_of(path), layout);
        let built_in =
            self.by_name.insert((course.kind(), caseless(&course.name)), Arc::clone(&course));
        if built_in.is_some_and(|built_in| built_in.digest != course.digest) {
            self.replaced.push(label(&course));
        }
    }

    fn add_folder(&mut self, folder: &Path, kind: Kind, faults: &mut Vec<String>) {
        let mut paths = match list_folder(folder, &mut self.ignored) {
            Ok(paths) => paths,
            // Only a folder that the host named is expected to be there.
            Err(_) if !folder.exists() && *folder == *format!("{}s", spec(kind).course_noun) => {
                return;
            }
            Err(error) => return faults.push(format!("{}: {error}", folder.display())),
        };
        if paths.len() > MAX_FILES {
            faults.push(format!(
                "{}: only {MAX_FILES} files are read from one folder",
                folder.display()
            ));
        }
        paths.truncate(MAX_FILES);
        faults.extend(drop_largest(&mut paths).iter().map(|path| {
            format!(
                "{}: only {MAX_MEBIBYTES} MiB are read from one folder, smallest files first",
                path.display()
            )
        }));
        let mut taken = BTreeMap::new();
        for path in &paths {
            match (files::load(path, Some(kind)), taken.get(&caseless(&name_of(path)))) {
                (Err(bad), _) => faults.extend(bad.to_string().lines().next().map(String::from)),
                (Ok(_), Some(first)) => {
                    faults.push(format!("{path:?}: {first:?} has the same name. Rename one"))
                }
                (Ok(loaded), None) => {
                    taken.insert(caseless(&name_of(path)), path);
                    self.add(path, loaded.content.into());
                }
            }
        }
    }

    /// Smallest first.
    pub(crate) fn all(&self, kind: Kind) -> Vec<Arc<Course>> {
        let courses = self.by_name.values();
        let mut all: Vec<_> = courses.filter(|course| course.kind() == kind).cloned().collect();
        let size = |content| match content {
            Content::Labyrinth(labyrinth) => (0, labyrinth.caves().len()),
            Content::Board(puzzle) => (puzzle.target, puzzle.board.cells().len()),
        };
        all.sort_by_key(|course| course.layout.content().map(size));
        all
    }

    pub(crate) fn get(&self, kind: Kind, typed: &str) -> Option<Arc<Course>> {
        self.by_name.get(&(kind, caseless(typed))).cloned()
    }

    /// With no name, the gentlest one.
    pub(crate) fn pick(&self, kind: Kind, typed: &str) -> Result<Arc<Course>, Refusal> {
        let name = if typed.is_empty() { spec(kind).default_course } else { typed };
        self.get(kind, name).ok_or_else(|| {
            let course_noun = spec(kind).course_noun;
            let near = nearest(name, self.names(kind));
            Code::NotFound
                .because(format!("There is no {course_noun} called {}.", quote(name)))
                .suggest(near)
                .advise(format!("'{course_noun}s' lists them."))
        })
    }

    pub(crate) fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let of_kind = self.by_name.values().filter(move |course| course.kind() == kind);
        of_kind.map(|course| course.name.as_str())
    }
}

/// The `.txt` and `.csv` files, in order, and one past the limit at most. Others go in `ignored`.
fn list_folder(folder: &Path, ignored: &mut Vec<String>) -> io::Result<Vec<PathBuf>> {
    let is_sheet =
        |ending: &OsStr| ["txt", "csv"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let sheets = paths.filter(|path| !is_hidden(path)).filter(|path| {
        let is_read = path.extension().is_some_and(is_sheet) && path.is_file();
        if !is_read && ignored.len() < MAX_IGNORED_NAMED {
            ignored.push(clean(&path.to_string_lossy()));
        }
        is_read
    });
    let mut sheets: Vec<PathBuf> = sheets.take(MAX_FILES + 1).collect();
    sheets.sort();
    ignored.sort();
    Ok(sheets)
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
