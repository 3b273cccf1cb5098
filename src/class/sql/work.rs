//! What each pupil has done of an assignment, and its mark.

use std::collections::HashMap;
use std::sync::Arc;

use games::{Course, Level};
use jiff::Timestamp;
use protocol::{Kind, Work, WorkStatus};
use rusqlite::params;

use super::assignments;
use crate::catalog::sql::FULL_NAME;
use crate::class::{Assignment, Task, marks};
use crate::db::values::{optional_time, time};
use crate::db::{Db, Result};
use crate::ids::{AssignmentId, GameId, PlayerId};
use crate::table::Verdict;
use crate::table::sql::courses;
use crate::{catalog, race};

/// A pupil who has done nothing is absent.
pub(crate) type ByPupil = HashMap<PlayerId, Work>;

pub(crate) fn of_class(db: &Db, assignment: &Assignment) -> Result<ByPupil> {
    of(db, assignment, None)
}

pub(crate) fn of_pupil(db: &Db, assignment: &Assignment, player: PlayerId) -> Result<Work> {
    Ok(of(db, assignment, Some(player))?.remove(&player).unwrap_or_default())
}

/// Everyone's work. With `only`, that of any other pupil may be left out.
fn of(db: &Db, assignment: &Assignment, only: Option<PlayerId>) -> Result<ByPupil> {
    let mut by_pupil = match assignment.task {
        Task::Solve(_) | Task::SolveNew { .. } => on_puzzle(db, assignment, only)?,
        Task::Make { size, .. } => on_file(db, assignment, size, only)?,
        Task::Race(race) => in_race(db, assignment, race)?,
        Task::CalledOff => ByPupil::new(),
    };
    let sql = format!("SELECT player, given FROM work WHERE {} AND given IS NOT NULL", scope(only));
    for (player, given) in db.all(&sql, params![assignment.id, only], |row| row.try_into())? {
        let work = by_pupil.entry(player).or_default();
        work.mark = Some(given);
        work.overruled = true;
    }
    Ok(by_pupil)
}

/// The condition for the assignment `?1` and the pupil `?2`. One text for both cases would use no index.
fn scope(only: Option<PlayerId>) -> &'static str {
    match only {
        Some(_) => "assignment = ?1 AND player = ?2",
        None => "assignment = ?1 AND ?2 IS NULL",
    }
}

fn on_puzzle(db: &Db, assignment: &Assignment, only: Option<PlayerId>) -> Result<ByPupil> {
    let sql = format!(
        "SELECT player, game FROM games INDEXED BY homework_going_on JOIN seats ON game = id
         WHERE {} AND outcome IS NULL",
        scope(only)
    );
    let begun = db.all(&sql, params![assignment.id, only], |row| {
        let work = Work { status: WorkStatus::Begun, game: row.get("game")?, ..Work::default() };
        Ok((row.get("player")?, work))
    })?;
    let sql = format!(
        "SELECT player, game, mark, done, on_time FROM work WHERE {} AND mark IS NOT NULL",
        scope(only)
    );
    let done = db.all(&sql, params![assignment.id, only], |row| {
        let late = assignment.is_due(time(row, "done")?);
        let mark = row.get("mark")?;
        // They are equal if the due date has since been moved to before the mark was earned.
        let on_time = row.get::<_, Option<u8>>("on_time")?.filter(|&then| late && then != mark);
        Ok((row.get("player")?, Work { game: row.get("game")?, on_time, ..done(mark, late) }))
    })?;
    Ok(begun.into_iter().chain(done).collect())
}

fn on_file(
    db: &Db,
    assignment: &Assignment,
    least_size: u32,
    only: Option<PlayerId>,
) -> Result<ByPupil> {
    let sql = format!(
        "SELECT player, {FULL_NAME} AS file, submitted, submissions.size
         FROM files_asked_for JOIN submissions INDEXED BY submissions_as_work USING (player, key, kind)
           JOIN players ON id = player
         WHERE {}",
        scope(only)
    );
    let handed_in = db.all(&sql, params![assignment.id, only], |row| {
        let mark = marks::for_file(row.get("size")?, least_size);
        let late = assignment.is_due(time(row, "submitted")?);
        Ok((row.get("player")?, Work { file: row.get("file")?, ..done(mark, late) }))
    })?;
    Ok(handed_in.into_iter().collect())
}

/// A series has marks from the end of its first round, which change with its standings. A racer who
/// is removed keeps the points that they had.
fn in_race(db: &Db, assignment: &Assignment, race: GameId) -> Result<ByPupil> {
    let Some(race) = race::sql::load(db, race)? else { return Ok(ByPupil::new()) };
    let is_in_first_round = race.round == 1 && race.is_running();
    let most_points = race.racers.iter().map(|racer| racer.points).max().unwrap_or(0);
    let sql = "SELECT player, max(game) AS game, max(games.ended) AS ended
               FROM games JOIN seats ON game = id WHERE race = ?1 GROUP BY player";
    let latest_games = db.all(sql, [race.id], |row| {
        Ok((row.get("player")?, (row.get("game")?, optional_time(row, "ended")?)))
    })?;
    let latest_games: HashMap<PlayerId, (i64, _)> = latest_games.into_iter().collect();
    let begun = |game| Work { status: WorkStatus::Begun, game, ..Work::default() };
    let mut by_pupil = ByPupil::new();
    for racer in race.racers.iter().chain(race.removed.iter().filter(|racer| racer.points > 0)) {
        let work = match latest_games.get(&racer.id) {
            Some(&(game, Some(ended))) if !is_in_first_round => {
                let mark = marks::for_race(racer.points, most_points);
                Work { game: Some(game), ..done(mark, assignment.is_due(ended)) }
            }
            Some(&(game, _)) => begun(Some(game)),
            None => begun(None),
        };
        by_pupil.insert(racer.id, work);
    }
    Ok(by_pupil)
}

fn done(mark: u8, late: bool) -> Work {
    Work { status: WorkStatus::Done, mark: Some(mark), late, ..Work::default() }
}

/// Stores the mark that a move has earned, if it is the pupil's best. Help that is taken later in
/// the same game then takes nothing away.
pub(crate) fn enter(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    if !verdict.ranked || (verdict.score.is_none() && verdict.outcome.is_none()) {
        return Ok(());
    }
    let sql = "SELECT assignment, player, course FROM games JOIN seats ON game = id
               WHERE id = ?1 AND assignment IS NOT NULL";
    let Some((id, player, course)) = db.first(sql, [game], |row| row.try_into())? else {
        return Ok(());
    };
    let Some(assignment) = assignments::by_id(db, player, id)? else { return Ok(()) };
    if !matches!(assignment.task, Task::Solve(_) | Task::SolveNew { .. }) {
        return Ok(());
    }
    // Only a labyrinth with no way through lacks a par, and no one has a score in that.
    let par = courses::load(db, course, String::new())?.par().unwrap_or(0);
    let mark = marks::for_puzzle(verdict.score, par);
    let on_time = if assignment.is_due(db.time()) { None } else { Some(mark) };
    let due = assignment.due.map(|due| due.as_microsecond());
    // The mark that a late one replaces is judged by the due date as it is now, which may have moved.
    let sql = "INSERT INTO work (assignment, player, game, mark, done, on_time) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
               ON CONFLICT DO UPDATE SET game = ?3, mark = ?4, done = ?5,
                   on_time = coalesce(?6, iif(done < ?7, mark, nullif(on_time, mark)))
                 WHERE coalesce(mark < ?4, 1)";
    db.run(sql, params![id, player, game, mark, db.now(), on_time, due]).map(drop)
}

/// `None` brings the server's own mark back.
pub(crate) fn overrule(
    db: &Db,
    id: AssignmentId,
    player: PlayerId,
    mark: Option<u8>,
) -> Result<()> {
    let sql = "INSERT INTO work (assignment, player, given) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET given = ?3";
    db.run(sql, params![id, player, mark]).map(drop)
}

/// The puzzle that was made for this pupil alone, if they have started it.
pub(crate) fn own_puzzle(
    db: &Db,
    id: AssignmentId,
    player: PlayerId,
    level: Level,
) -> Result<Option<Arc<Course>>> {
    let sql = "SELECT course FROM work WHERE assignment = ?1 AND player = ?2";
    let Some(course) = db.value(sql, params![id, player])? else { return Ok(None) };
    Ok(Some(Course::one_off(level, courses::load(db, course, String::new())?.layout.clone())))
}

/// Does nothing if they have one already, or if it is no longer set for them.
pub(crate) fn set_own_puzzle(
    db: &Db,
    id: AssignmentId,
    player: PlayerId,
    course: &Course,
) -> Result<()> {
    let sql = "SELECT 1 FROM work WHERE assignment = ?1 AND player = ?2 AND course IS NOT NULL";
    if db.has(sql, params![id, player])? || assignments::by_id(db, player, id)?.is_none() {
        return Ok(());
    }
    let sql = "INSERT INTO work (assignment, player, course) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET course = ?3";
    db.run(sql, params![id, player, courses::ensure(db, course)?]).map(drop)
}

/// A pupil's unfinished game for this assignment, unless help has kept it from counting.
pub(crate) fn game_to_go_on_with(
    db: &Db,
    id: AssignmentId,
    player: PlayerId,
) -> Result<Option<GameId>> {
    let sql = "SELECT game FROM seats INDEXED BY seats_playing JOIN games ON id = game
               WHERE player = ?2 AND playing AND assignment = ?1 AND ranked";
    db.value(sql, params![id, player])
}

/// A submission that is homework and is not due yet, with the assignment that hides it.
pub(crate) fn hidden_file(
    db: &Db,
    owner: PlayerId,
    title: &str,
    kind: Kind,
) -> Result<Option<(Arc<Course>, AssignmentId)>> {
    let hides_it = |it: &Assignment| it.task.kind() == Some(kind) && !it.is_due(db.time());
    let hiding = assignments::asking_for(db, owner, title)?.into_iter().find(hides_it);
    let course = catalog::sql::stored(db, owner, title)?.filter(|course| course.kind() == kind);
    Ok(course.zip(hiding.map(|assignment| assignment.id)))
}

/// The file that a pupil has handed in for an assignment.
pub(crate) struct HandedIn {
    pub size: u32,
    pub at: Timestamp,
}

pub(crate) fn handed_in(db: &Db, id: AssignmentId, player: PlayerId) -> Result<Option<HandedIn>> {
    let sql = "SELECT submissions.size, submitted FROM files_asked_for JOIN submissions USING (player, key, kind)
               WHERE assignment = ?1 AND player = ?2";
    db.first(sql, params![id, player], |row| {
        Ok(HandedIn { size: row.get("size")?, at: time(row, "submitted")? })
    })
}
