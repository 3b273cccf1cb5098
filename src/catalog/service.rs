//! The courses that are on offer now, and how hard each is. `reload` swaps them for a new set.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use games::files::Findings;
use games::words::quote;
use games::{Course, scored_kinds, spec};
use parking_lot::Mutex;
use protocol::{Code, CourseRow, Difficulty, Kind, Refusal, Reloaded};

use super::difficulty::StoredDifficulty;
use super::sql::{Asker, Filter};
use super::{Courses, Generator, Solver, Submissions};
use crate::config::Config;
use crate::cost::{Payer, Worker};
use crate::db::Store;
use crate::identity::Online;
use crate::names::split_owner;
use crate::util::cache::Cache;

const MAX_WAITING_PER_ADDRESS: usize = 1_024;
/// The size of the cache of difficulties. It holds two full folders of courses.
const DIFFICULTIES_KEPT: usize = 4_096;

pub(crate) struct Catalog {
    pub generator: Generator,
    pub solver: Solver,
    pub submissions: Submissions,
    current: Mutex<Arc<Courses>>,
    /// By a course's digest, so that it outlasts a `reload`.
    difficulties: Arc<Cache<[u8; 32], Difficulty>>,
    /// Apart from the solver, so that no list waits for a hint. It keeps the usual priority: each
    /// course is rated only once, and a busy server would otherwise starve its first list.
    worker: Worker,
}

impl Catalog {
    pub(crate) fn new(
        config: &Config,
        courses: Courses,
        store: &Arc<Store>,
        online: &Arc<Online>,
    ) -> io::Result<Self> {
        Ok(Self {
            current: Mutex::new(Arc::new(courses)),
            difficulties: Arc::new(Cache::new(DIFFICULTIES_KEPT)),
            worker: Worker::spawn("catalog", MAX_WAITING_PER_ADDRESS, || ())?,
            generator: Generator::new()?,
            solver: Solver::new()?,
            submissions: Submissions::new(config.submissions, store, online)?,
        })
    }

    /// Those built in and the host's, without the submissions.
    pub(crate) fn courses(&self) -> Arc<Courses> {
        Arc::clone(&self.current.lock())
    }

    /// The labyrinth of this name and the board, as far as there are any.
    pub(crate) async fn called(
        &self,
        payer: &Payer,
        typed: &str,
    ) -> Result<Vec<Arc<Course>>, Refusal> {
        Ok(match split_owner(typed) {
            Some((owner, title)) => {
                Vec::from_iter(self.submissions.course(payer, owner, title).await?)
            }
            None => scored_kinds().filter_map(|kind| self.courses().get(kind, typed)).collect(),
        })
    }

    /// With no name, the gentlest one.
    pub(crate) async fn pick(
        &self,
        payer: &Payer,
        kind: Kind,
        typed: &str,
    ) -> Result<Arc<Course>, Refusal> {
        let Some((owner, title)) = split_owner(typed) else {
            return self.courses().pick(kind, typed);
        };
        let course_noun = spec(kind).course_noun;
        match self.submissions.course(payer, owner, title).await? {
            Some(course) if course.kind() == kind => Ok(course),
            Some(other) => Err(Code::NotFound
                .because(format!("{} is no {course_noun}.", other.name))
                .advise(format!("'{} {}' plays it.", other.kind(), other.name))),
            None => {
                let cause = format!("There is no {course_noun} called {}.", quote(typed));
                Err(Code::NotFound.because(cause).advise(
                    "'submissions' lists what players have handed in. Homework can be shared once it is due.",
                ))
            }
        }
    }

    /// Some `rows` of what is on offer, with no one playing. Submissions come after all the rest.
    pub(crate) async fn list(
        &self,
        payer: &Payer,
        kind: Kind,
        rows: Range<u32>,
    ) -> Result<Vec<CourseRow>, Refusal> {
        let row = |name, owner, difficulty| CourseRow {
            name,
            owner,
            difficulty,
            won: false,
            own_best: None,
            playing: 0,
            players: Vec::new(),
        };
        let all = self.courses().all(kind);
        let mut listed = Vec::new();
        for course in all.iter().skip(rows.start as usize).take(rows.len()) {
            let difficulty = self.difficulty(payer, Arc::clone(course)).await?;
            listed.push(row(course.name.clone(), None, difficulty));
        }
        let before = all.len() as u32;
        let rest = rows.start.saturating_sub(before)..rows.end.saturating_sub(before);
        for it in self.submissions.list(payer, Filter::Kind(kind), Asker::default(), rest).await? {
            listed.push(row(it.name, Some(it.owner), it.difficulty));
        }
        Ok(listed)
    }

    /// Reads the folders again. Live games keep their own copy.
    pub(crate) async fn reload(&self, payer: &Payer) -> Result<Reloaded, Refusal> {
        let before = self.courses();
        let folders = before.folders.clone();
        let (courses, faults) = self.worker.run(payer, |()| Courses::load(folders)).await?;
        let reloaded = courses.since(&before, faults);
        *self.current.lock() = Arc::new(courses);
        Ok(reloaded)
    }

    pub(crate) async fn difficulty(
        &self,
        payer: &Payer,
        course: Arc<Course>,
    ) -> Result<Difficulty, Refusal> {
        if let Some(known) = self.difficulties.get(&course.digest) {
            return Ok(known);
        }
        let content = course
            .layout
            .content()
            .ok_or_else(|| Code::NotFound.because("That labyrinth has not been drawn yet."))?;
        let cache = Arc::clone(&self.difficulties);
        let rate = move |_: &_| StoredDifficulty::of(&Findings::of(&content)).to_json();
        self.worker.run(payer, move |()| cache.get_or(course.digest, rate)).await
    }
}
