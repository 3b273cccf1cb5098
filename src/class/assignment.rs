//! What a class has been set.

use std::sync::Arc;

use games::words::{caseless, count};
use games::{Course, Level, spec};
use jiff::Timestamp;
use protocol::{Kind, TaskKind};

use super::{Class, due};
use crate::db::{self, Db};
use crate::ids::{AssignmentId, GameId};
use crate::race;

#[derive(Clone)]
pub(crate) struct Assignment {
    pub id: AssignmentId,
    pub class: Class,
    pub name: String,
    pub task: Task,
    /// Without one it is never due, and so never late.
    pub due: Option<Timestamp>,
}

#[derive(Clone)]
pub(crate) enum Task {
    /// The same puzzle for all.
    Solve(Arc<Course>),
    /// A different one for each pupil.
    SolveNew {
        kind: Kind,
        level: Level,
    },
    /// A labyrinth or a board of the pupil's own, of at least this size.
    Make {
        kind: Kind,
        size: u32,
    },
    Race(GameId),
    /// A race that was called off, and so is gone.
    CalledOff,
}

impl Assignment {
    pub(crate) fn is_called(&self, typed: &str) -> bool {
        caseless(&self.name) == caseless(typed)
    }

    pub(crate) fn is_due(&self, at: Timestamp) -> bool {
        self.due.is_some_and(|due| due <= at)
    }

    pub(super) fn to_json(&self, db: &Db) -> db::Result<protocol::Assignment> {
        let (task, race, closed) = match self.task {
            Task::Solve(_) | Task::SolveNew { .. } => (TaskKind::Solve, None, false),
            Task::Make { .. } => (TaskKind::Make, None, false),
            Task::Race(id) => {
                let is_over = race::sql::load(db, id)?.is_none_or(|race| race.is_over());
                (TaskKind::Race, Some(id.0), is_over)
            }
            Task::CalledOff => (TaskKind::Race, None, true),
        };
        Ok(protocol::Assignment {
            id: self.id.0,
            name: self.name.clone(),
            class: self.class.name.clone(),
            task,
            kind: self.task.kind(),
            race,
            about: self.task.in_words(),
            due: self.due.map(|due| due::with_offset(due, &self.class.zone)),
            past_due: self.is_due(db.time()),
            closed,
        })
    }
}

impl Task {
    pub(super) fn kind(&self) -> Option<Kind> {
        match *self {
            Self::Solve(ref course) => Some(course.kind()),
            Self::SolveNew { kind, .. } | Self::Make { kind, .. } => Some(kind),
            Self::Race(_) | Self::CalledOff => None,
        }
    }

    pub(super) fn in_words(&self) -> String {
        match *self {
            Self::Solve(ref course) => {
                format!("solve the {} {}", course.spec().course_noun, course.name)
            }
            Self::SolveNew { kind, level } => {
                format!("solve a new {level} {}", spec(kind).course_noun)
            }
            Self::Make { kind, size: ..=1 } => format!("make a {}", spec(kind).course_noun),
            Self::Make { kind, size } => {
                format!(
                    "make a {} of at least {}",
                    spec(kind).course_noun,
                    size_in_words(kind, size)
                )
            }
            Self::Race(race) => format!("take part in race {race}"),
            Self::CalledOff => "a race that was called off".into(),
        }
    }
}

pub(super) fn size_in_words(kind: Kind, size: u32) -> String {
    count(size, if kind == Kind::Zero { "cell" } else { "cave" })
}
