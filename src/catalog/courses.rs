//! A set of labyrinths and boards: those built in, and those in the host's two folders.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use games::files::{self, Content};
use games::words::{caseless, nearest, quote};
use games::{Course, spec};
use include_dir::{Dir, include_dir};
use protocol::{Code, CourseName, Kind, Refusal, Reloaded};

use super::folder::{self, name_of};

static LABYRINTHS: Dir = include_dir!("$CARGO_MANIFEST_DIR/labyrinths");
static BOARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");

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
                Ok(loaded) => courses.add(Course::new(name_of(file.path()), loaded.content.into())),
                Err(bad) => faults.push(bad.to_string()),
            }
        }
        if let Some(Folders { labyrinths, boards }) = &folders {
            for (path, kind) in [(labyrinths, Kind::Quest), (boards, Kind::Zero)] {
                for course in folder::read(path, kind, &mut faults, &mut courses.ignored) {
                    courses.add(course);
                }
            }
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

    fn add(&mut self, course: Arc<Course>) {
        let built_in =
            self.by_name.insert((course.kind(), caseless(&course.name)), Arc::clone(&course));
        if built_in.is_some_and(|built_in| built_in.digest != course.digest) {
            self.replaced.push(label(&course));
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
