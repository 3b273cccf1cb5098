//! What homework changes in a pupil's games, races and files.

use std::cmp::Ordering;
use std::sync::Arc;

use games::{Course, Level, spec};
use protocol::{Code, Kind, Refusal};

use super::assignment::size_in_words;
use super::marks::{self, FULL_MARK};
use super::sql::work::HandedIn;
use super::{Assignment, Classes, Task, sql};
use crate::catalog::CheckedFile;
use crate::cost::Payer;
use crate::db::Quota;
use crate::identity::{Connection, Player};
use crate::ids::{AssignmentId, GameId, PlayerId};
use crate::table::draw_seed;

impl Classes {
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
        let player = me.id();
        let mut not_due = None;
        for assignment in self.on_course(me, course).await? {
            let id = assignment.id;
            if !assignment.is_due(self.now()) {
                not_due = Some(id);
            }
            let work = move |db: &_| sql::work::of_pupil(db, &assignment, player);
            if self.store.read(&me.payer, work).await?.mark != Some(FULL_MARK) {
                return Ok(Some(id));
            }
        }
        Ok(not_due)
    }

    pub(crate) async fn check_may_get_help(
        &self,
        me: &Connection,
        course: &Course,
    ) -> Result<(), Refusal> {
        match self.homework_not_due(me, course).await? {
            Some(Assignment { name, .. }) => Err(Code::Hidden.because(format!(
                "This {} is your homework {name}, so it has no hint, undo or review until that is due.",
                course.spec().course_noun
            ))),
            None => Ok(()),
        }
    }

    pub(crate) async fn homework_not_due(
        &self,
        me: &Connection,
        course: &Course,
    ) -> Result<Option<Assignment>, Refusal> {
        Ok(self.on_course(me, course).await?.into_iter().find(|it| !it.is_due(self.now())))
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
    /// if the one that it would replace does better.
    pub(crate) async fn check_file(
        &self,
        payer: &Payer,
        player: PlayerId,
        file: &CheckedFile,
    ) -> Result<Vec<Assignment>, Refusal> {
        let asking = self.asking_for(payer, player, file.title.as_str()).await?;
        let kind = file.layout.kind();
        let is_wanted = asking.iter().any(|(assignment, _)| assignment.task.kind() == Some(kind));
        let mut answered = Vec::new();
        for (assignment, earlier) in asking {
            let Assignment { name, task, .. } = &assignment;
            if task.kind() == Some(kind) {
                self.check_does_no_worse(&assignment, file, earlier)?;
                answered.push(assignment);
            } else if !is_wanted || earlier.is_some() {
                return Err(Code::BadFile.because(format!(
                    "That is a {}, and {name} asks you to {}, so it was not stored.",
                    spec(kind).course_noun,
                    task.in_words()
                )));
            }
        }
        Ok(answered)
    }

    fn check_does_no_worse(
        &self,
        assignment: &Assignment,
        file: &CheckedFile,
        earlier: Option<HandedIn>,
    ) -> Result<(), Refusal> {
        let (&Task::Make { kind, size: least }, Some(earlier)) = (&assignment.task, earlier) else {
            return Ok(());
        };
        let turns_late = assignment.is_due(self.now()) && !assignment.is_due(earlier.at);
        let cause = match marks::for_file(file.size, least)
            .cmp(&marks::for_file(earlier.size, least))
        {
            Ordering::Less => {
                format!("That has {}, and would get a lower mark", size_in_words(kind, file.size))
            }
            Ordering::Equal if turns_late => "That would be late, and get no higher mark".into(),
            _ => return Ok(()),
        };
        Err(Code::BadFile.because(format!(
            "{cause}, so your earlier one stays. Under another name it can be stored."
        )))
    }

    /// To withdraw homework would take its mark away.
    pub(crate) async fn check_is_no_homework(
        &self,
        payer: &Payer,
        player: PlayerId,
        title: &str,
    ) -> Result<(), Refusal> {
        match self.asking_for(payer, player, title).await?.iter().find(|(_, file)| file.is_some()) {
            Some((Assignment { name, .. }, _)) => Err(Code::NotOwner
                .because(format!("{name} is homework, so only a host can withdraw it."))
                .advise(format!("'submit {name}' replaces it."))),
            None => Ok(()),
        }
    }

    /// The assignments that ask a pupil for a file of this title, each with any that answers it.
    async fn asking_for(
        &self,
        payer: &Payer,
        player: PlayerId,
        title: &str,
    ) -> Result<Vec<(Assignment, Option<HandedIn>)>, Refusal> {
        let title = title.to_owned();
        let query = move |db: &_| {
            let with_file =
                |it: Assignment| sql::work::handed_in(db, it.id, player).map(|file| (it, file));
            sql::assignments::asking_for(db, player, &title)?.into_iter().map(with_file).collect()
        };
        self.store.read(payer, query).await
    }
}
