//! What homework changes in a pupil's games and races.

use std::sync::Arc;

use games::{Course, Level};
use protocol::{Code, Kind, Refusal};

use super::marks::FULL_MARK;
use super::{Assignment, Classes, sql};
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
        let query = move |db: &_| sql::assignments::class_that_keeps_out(db, id, race);
        let Some(class) = self.store.read(payer, query).await? else { return Ok(()) };
        let cause =
            format!("Race {race} is for the pupils of {class}, and {} is not one.", player.name);
        let advice = if player.account { "" } else { "A pupil first types 'login NAME'." };
        Err(Code::NotInClass.because(cause).advise(advice))
    }
}
