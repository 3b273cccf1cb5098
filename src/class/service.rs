//! What the rest of the server asks of classes, and the changes that others must hear of.

use std::sync::Arc;

use games::{Course, Level, spec};
use jiff::Timestamp;
use protocol::{Code, Homework, Kind, Refusal};

use super::assignment::size_in_words;
use super::marks::{self, FULL_MARK};
use super::{Assignment, Task, screens, sql};
use crate::access::Access;
use crate::catalog::{self, Catalog, CheckedFile};
use crate::cost::{Payer, Worker};
use crate::db::{self, Db, Quota, Store};
use crate::identity::{Connection, Online, Player};
use crate::ids::{AssignmentId, GameId, PlayerId};
use crate::table::draw_seed;

/// Only hosts bring it work, each one job at a time.
const MAX_JOBS_WAITING: usize = 64;

pub(crate) struct Classes {
    store: Arc<Store>,
    online: Arc<Online>,
    catalog: Arc<Catalog>,
    access: Arc<Access>,
    worker: Worker,
}

impl Classes {
    pub(crate) async fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        catalog: &Arc<Catalog>,
        access: &Arc<Access>,
    ) -> anyhow::Result<Self> {
        access.set_assigned_races(store.read(&Payer::SERVER, sql::assignments::races).await?);
        Ok(Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            catalog: Arc::clone(catalog),
            access: Arc::clone(access),
            worker: Worker::spawn("classes", MAX_JOBS_WAITING, system::lower_thread_priority)?,
        })
    }

    /// Runs a host's slow work, such as hashing passwords. The server pays for it, since the
    /// pupils may share the teacher's address, and would be slowed with it.
    pub(super) async fn in_background<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.worker.run(&Payer::SERVER, |()| job()).await
    }

    /// The same, for a query over a whole class.
    pub(super) async fn read_slow<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.store.reader.read_slow(&Payer::SERVER, query).await
    }

    /// Stores anything that adds or removes assignments, so that access follows.
    pub(super) async fn change_assignments<T: Send + 'static>(
        &self,
        payer: &Payer,
        quota: Quota,
        change: impl Fn(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let change = move |db: &_| Ok((change(db)?, sql::assignments::races(db)?));
        let (changed, races) = self.store.write(payer, quota, change).await?;
        self.access.set_assigned_races(races);
        Ok(changed)
    }

    /// Tells those of `pupils` who are connected how an assignment stands for them.
    pub(super) async fn tell(
        &self,
        pupils: Vec<PlayerId>,
        id: AssignmentId,
    ) -> Result<(), Refusal> {
        for connection in pupils.into_iter().filter_map(|pupil| self.online.get(pupil)) {
            let homework = self.progress(&Payer::SERVER, connection.id(), id).await?;
            connection.inbox.notify(move |out| screens::draw_progress(out, homework.clone()));
        }
        Ok(())
    }

    /// `None` unless that assignment is set for this player.
    pub(crate) async fn progress(
        &self,
        payer: &Payer,
        player: PlayerId,
        id: AssignmentId,
    ) -> Result<Option<Homework>, Refusal> {
        let now = self.now();
        let query = move |db: &_| {
            let assignment = sql::assignments::by_id(db, player, id)?;
            assignment.map(|assignment| homework(db, &assignment, player, now)).transpose()
        };
        self.store.read(payer, query).await
    }

    pub(super) fn now(&self) -> Timestamp {
        self.store.clock.now()
    }

    /// The puzzle that this pupil alone has for an assignment. It is made when they first ask.
    pub(crate) async fn own_puzzle(
        &self,
        payer: &Payer,
        player: PlayerId,
        id: AssignmentId,
        kind: Kind,
        level: Level,
    ) -> Result<Arc<Course>, Refusal> {
        let stored = move |db: &_| sql::work::own_puzzle(db, id, player, level);
        if let Some(course) = self.store.read(payer, stored).await? {
            return Ok(course);
        }
        let course = self.catalog.generator.make(payer, kind, level, draw_seed()?).await?;
        let store = move |db: &_| {
            sql::work::set_own_puzzle(db, id, player, &course)?;
            stored(db)
        };
        let course = self.store.write(payer, Quota::New, store).await?;
        course.ok_or_else(|| Code::NotFound.because("That homework has just been taken back."))
    }

    /// The assignment that a game on `course` would count for: one that lacks full marks, or else
    /// one that is not due, since classmates must not see its solution.
    pub(crate) async fn assignment_on(
        &self,
        me: &Connection,
        course: &Course,
    ) -> Result<Option<AssignmentId>, Refusal> {
        let mut not_due = None;
        for assignment in self.on_course(me, course).await? {
            let homework = self.progress(&me.payer, me.id(), assignment.id).await?;
            if homework.is_some_and(|homework| homework.work.mark != Some(FULL_MARK)) {
                return Ok(Some(assignment.id));
            }
            if !assignment.is_due(self.now()) {
                not_due = Some(assignment.id);
            }
        }
        Ok(not_due)
    }

    pub(crate) async fn check_may_get_help(
        &self,
        me: &Connection,
        course: &Course,
    ) -> Result<(), Refusal> {
        match self.on_course(me, course).await?.iter().find(|it| !it.is_due(self.now())) {
            Some(Assignment { name, .. }) => Err(Code::Hidden.because(format!(
                "This {} is your homework {name}, so it has no hint, undo or review until that is due.",
                course.spec().course_noun
            ))),
            None => Ok(()),
        }
    }

    async fn on_course(
        &self,
        me: &Connection,
        course: &Course,
    ) -> Result<Vec<Assignment>, Refusal> {
        if !me.is_account() {
            return Ok(Vec::new());
        }
        let player = me.id();
        let digest = course.digest;
        self.store.read(&me.payer, move |db| sql::assignments::on_course(db, player, digest)).await
    }

    /// Refuses someone who is no pupil of a class that this race is set for.
    pub(crate) async fn check_may_race(
        &self,
        payer: &Payer,
        player: &Player,
        race: GameId,
    ) -> Result<(), Refusal> {
        let id = player.id;
        let Some(class) = self
            .store
            .read(payer, move |db| sql::assignments::class_that_keeps_out(db, id, race))
            .await?
        else {
            return Ok(());
        };
        let cause =
            format!("Race {race} is for the pupils of {class}, and {} is not one.", player.name);
        let advice = if player.account { "" } else { "A pupil first types 'login NAME'." };
        Err(Code::NotInClass.because(cause).advise(advice))
    }

    /// The assignments that a file answers. It is refused if it is of the wrong kind for them, or
    /// would take the place of a better one.
    pub(crate) async fn check_file(
        &self,
        payer: &Payer,
        player: PlayerId,
        file: &CheckedFile,
    ) -> Result<Vec<Assignment>, Refusal> {
        let title = file.title.as_str().to_owned();
        let query = move |db: &_| {
            let earlier = catalog::sql::stored(db, player, &title)?;
            Ok((sql::assignments::asking_for(db, player, &title)?, earlier))
        };
        let (asking, earlier) = self.store.read(payer, query).await?;
        let kind = file.layout.kind();
        let (answered, others): (Vec<_>, Vec<_>) =
            asking.into_iter().partition(|it| it.task.kind() == Some(kind));
        if let ([], [other, ..]) = (&answered[..], &others[..]) {
            return Err(Code::BadFile.because(format!(
                "That is a {}, and {} asks you to {}, so it was not stored.",
                spec(kind).course_noun,
                other.name,
                other.task.in_words()
            )));
        }
        let earlier =
            earlier.filter(|earlier| earlier.kind() == kind).and_then(|it| it.layout.content());
        let earlier_size = earlier.map_or(0, |content| content.size() as u32);
        for assignment in &answered {
            if let Task::Make { size: least, .. } = assignment.task
                && marks::for_file(file.size, least) < marks::for_file(earlier_size, least)
            {
                return Err(Code::BadFile.because(format!(
                    "That has {}, and would get a lower mark than your earlier one, which stays.",
                    size_in_words(kind, file.size)
                )));
            }
        }
        Ok(answered)
    }

    /// To withdraw homework would take its mark away.
    pub(crate) async fn check_is_no_homework(
        &self,
        payer: &Payer,
        player: PlayerId,
        title: &str,
    ) -> Result<(), Refusal> {
        let typed = title.to_owned();
        let query = move |db: &_| {
            for assignment in sql::assignments::asking_for(db, player, &typed)? {
                if sql::work::of_pupil(db, &assignment, player)?.file.is_some() {
                    return Ok(Some(assignment.name));
                }
            }
            Ok(None)
        };
        match self.store.read(payer, query).await? {
            Some(name) => Err(Code::NotOwner
                .because(format!("{name} is homework, so only a host can withdraw it."))
                .advise(format!("'submit {name}' replaces it."))),
            None => Ok(()),
        }
    }
}

pub(super) fn homework(
    db: &Db,
    assignment: &Assignment,
    player: PlayerId,
    now: Timestamp,
) -> db::Result<Homework> {
    Ok(Homework {
        assignment: assignment.to_json(now),
        work: sql::work::of_pupil(db, assignment, player)?,
    })
}
