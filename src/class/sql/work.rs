//! What each pupil has done of an assignment, and its mark.

use std::collections::HashMap;
use std::sync::Arc;

use games::words::caseless;
use games::{Course, Level};
use protocol::{Kind, Work, WorkStatus};
use rusqlite::params;

use super::assignments;
use crate::class::{Assignment, Task, marks};
use crate::db::values::{optional_time, time};
use crate::db::{Db, Result};
use crate::ids::{AssignmentId, GameId, PlayerId};
use crate::table::Verdict;
use crate::table::sql::courses;
use crate::{catalog, race};

/// A pupil who has done nothing is absent.
pub(crate) type ByPupil = HashMap<PlayerId, Work>;

/// The work of the whole class or, with `only`, at least that of one pupil.
pub(crate) fn of(db: &Db, assignment: &Assignment, only: Option<PlayerId>) -> Result<ByPupil> {
    // One pupil's rows are then found by the index, and the same statement serves for all.
    let (lowest, highest) = only.map_or((i64::MIN, i64::MAX), |player| (player.0, player.0));
    let scope = params![assignment.id, lowest, highest];
    let mut by_pupil = match assignment.task {
        Task::Solve(_) | Task::SolveNew { .. } => on_puzzle(db, assignment, scope)?,
        Task::Make { size, .. } => on_file(db, assignment, size, scope)?,
        Task::Race(race) => in_race(db, assignment, race)?,
    };
    let sql = "SELECT player, given FROM work
               WHERE assignment = ?1 AND player BETWEEN ?2 AND ?3 AND given IS NOT NULL";
    for (player, given) in db.all(sql, scope, |row| row.try_into())? {
        let work = by_pupil.entry(player).or_default();
        work.mark = Some(given);
        work.overruled = true;
    }
    Ok(by_pupil)
}

pub(crate) fn of_pupil(db: &Db, assignment: &Assignment, player: PlayerId) -> Result<Work> {
    Ok(of(db, assignment, Some(player))?.remove(&player).unwrap_or_default())
}

/// The assignment's id, and the lowest and the highest of the players' ids.
type Scope<'a> = &'a [&'a dyn rusqlite::ToSql];

fn on_puzzle(db: &Db, assignment: &Assignment, scope: Scope) -> Result<ByPupil> {
    let sql = "SELECT player, game FROM games INDEXED BY homework_going_on JOIN seats ON game = id
               WHERE assignment = ?1 AND outcome IS NULL AND player BETWEEN ?2 AND ?3";
    let begun = db.all(sql, scope, |row| {
        let work = Work { status: WorkStatus::Begun, game: row.get("game")?, ..Work::default() };
        Ok((row.get("player")?, work))
    })?;
    let sql = "SELECT player, game, mark, done FROM work
               WHERE assignment = ?1 AND player BETWEEN ?2 AND ?3 AND mark IS NOT NULL";
    let done = db.all(sql, scope, |row| {
        let late = assignment.is_due(time(row, "done")?);
        Ok((row.get("player")?, Work { game: row.get("game")?, ..done(row.get("mark")?, late) }))
    })?;
    Ok(begun.into_iter().chain(done).collect())
}

fn on_file(db: &Db, assignment: &Assignment, least_size: u32, scope: Scope) -> Result<ByPupil> {
    let sql = "SELECT player, players.name || '/' || title AS file, submitted, submissions.size
               FROM files_asked_for JOIN submissions USING (player, key, kind)
                 JOIN players ON id = player
               WHERE assignment = ?1 AND player BETWEEN ?2 AND ?3";
    let handed_in = db.all(sql, scope, |row| {
        let mark = marks::for_file(row.get("size")?, least_size);
        let late = assignment.is_due(time(row, "submitted")?);
        Ok((row.get("player")?, Work { file: row.get("file")?, ..done(mark, late) }))
    })?;
    Ok(handed_in.into_iter().collect())
}

/// A series has marks from the end of its first round, which change with its standings.
fn in_race(db: &Db, assignment: &Assignment, race: GameId) -> Result<ByPupil> {
    let Some(race) = race::sql::load(db, race)? else { return Ok(ByPupil::new()) };
    let has_points = race.round > u32::from(race.is_running());
    let most_points = race.racers.iter().map(|racer| racer.points).max().unwrap_or(0);
    let sql = "SELECT player, max(game) AS game, max(games.ended) AS ended
               FROM games JOIN seats ON game = id WHERE race = ?1 GROUP BY player";
    let latest: HashMap<PlayerId, _> = HashMap::from_iter(db.all(sql, [race.id], |row| {
        Ok((row.get("player")?, (row.get::<_, i64>("game")?, optional_time(row, "ended")?)))
    })?);
    let mut by_pupil = ByPupil::new();
    for racer in &race.racers {
        let (game, ended) = latest.get(&racer.id).copied().unzip();
        let work = match ended.flatten() {
            Some(ended) if has_points => {
                done(marks::for_race(racer.points, most_points), assignment.is_due(ended))
            }
            _ => Work { status: WorkStatus::Begun, ..Work::default() },
        };
        by_pupil.insert(racer.id, Work { game, ..work });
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
    let task = assignments::by_id(db, player, id)?.map(|assignment| assignment.task);
    if !matches!(task, Some(Task::Solve(_) | Task::SolveNew { .. })) {
        return Ok(());
    }
    let par = courses::load(db, course, String::new())?.par().unwrap_or(0);
    let sql = "INSERT INTO work (assignment, player, game, mark, done) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET game = ?3, mark = ?4, done = ?5 WHERE coalesce(mark < ?4, 1)";
    db.run(sql, params![id, player, game, marks::for_puzzle(verdict.score, par), db.now()])
        .map(drop)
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
    let sql = "SELECT assignment FROM files_asked_for JOIN submissions USING (player, key, kind)
               WHERE player = ?1 AND key = ?2 AND kind = ?3 AND coalesce(due > ?4, 1)";
    let Some(id) = db.value(sql, params![owner, caseless(title), kind.to_string(), db.now()])?
    else {
        return Ok(None);
    };
    Ok(catalog::sql::stored(db, owner, title)?.map(|course| (course, id)))
}
