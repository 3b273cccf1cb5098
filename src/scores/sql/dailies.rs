//! The day's games, and who has tried them.

use std::sync::Arc;

use games::{Course, Seed};
use jiff::civil::Date;
use protocol::{DailyResult, Habit, Kind};
use rusqlite::params;

use crate::db::values::{Parsed, seed, seed_bits};
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};
use crate::table::sql::courses;
use crate::util::clock::Clock;

const SECONDS_IN_A_DAY: i64 = 86_400;
/// A streak is counted back no further than this.
const MAX_STREAK: u32 = 3_650;

/// The game that everyone gets on one day.
#[derive(Clone)]
pub(crate) struct Daily {
    pub course: Arc<Course>,
    pub seed: Seed,
}

pub(crate) fn daily_name(day: Date) -> String {
    format!("daily-{day}")
}

pub(crate) fn daily(db: &Db, day: Date, kind: Kind) -> Result<Option<Daily>> {
    db.first(
        "SELECT course, seed FROM dailies WHERE day = ?1 AND kind = ?2",
        [day.to_string(), kind.to_string()],
        |row| {
            Ok(Daily {
                course: courses::load(db, row.get("course")?, daily_name(day))?,
                seed: seed(row, "seed")?,
            })
        },
    )
}

/// Returns the day's game, which is `new` unless there was one already.
pub(crate) fn set_daily_if_new(db: &Db, day: Date, new: &Daily) -> Result<Daily> {
    let kind = new.course.kind();
    if let Some(earlier) = daily(db, day, kind)? {
        return Ok(earlier);
    }
    let row = params![
        day.to_string(),
        kind.to_string(),
        courses::ensure(db, &new.course)?,
        seed_bits(new.seed)
    ];
    db.run("INSERT INTO dailies VALUES (?1, ?2, ?3, ?4)", row).map(|_| new.clone())
}

pub(crate) struct Attempt {
    pub kind: Kind,
    pub game: GameId,
    /// `None` while it is unfinished.
    pub outcome: Option<String>,
    pub score: Option<u32>,
}

/// A player's games of one day's dailies, with the ranked ones first.
pub(crate) fn attempts(db: &Db, player: PlayerId, day: Date) -> Result<Vec<Attempt>> {
    let sql = "SELECT kind, game, outcome, score FROM seats INDEXED BY seats_daily
               JOIN games ON id = game WHERE player = ?1 AND seats.day = ?2 ORDER BY ranked DESC, game";
    db.all(sql, params![player, day.to_string()], |row| {
        Ok(Attempt {
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            game: row.get("game")?,
            outcome: row.get("outcome")?,
            score: row.get("score")?,
        })
    })
}

/// Everyone who has finished an attempt at one of a day's dailies.
pub(crate) fn done(db: &Db, day: Date) -> Result<Vec<(PlayerId, Kind)>> {
    let sql = "SELECT player, kind FROM games INDEXED BY games_by_day JOIN seats ON game = id
               WHERE games.day = ?1 AND outcome IS NOT NULL";
    db.all(sql, [day.to_string()], |row| {
        Ok((row.get("player")?, row.get::<_, Parsed<_>>("kind")?.0))
    })
}

/// A streak lasts through today, since today's game may yet be played.
pub(crate) fn habit(db: &Db, player: PlayerId, clock: Clock) -> Result<Habit> {
    let has_finished = |day: Date| {
        let sql = "SELECT 1 FROM seats INDEXED BY seats_daily
                   WHERE player = ?1 AND day = ?2 AND ended IS NOT NULL";
        db.has(sql, params![player, day.to_string()])
    };
    let mut day = clock.today();
    let mut streak = u32::from(has_finished(day)?);
    while let Ok(day_before) = day.yesterday()
        && streak < MAX_STREAK
        && has_finished(day_before)?
    {
        streak += 1;
        day = day_before;
    }
    let seconds_to_next = SECONDS_IN_A_DAY - clock.now().as_second().rem_euclid(SECONDS_IN_A_DAY);
    Ok(Habit { streak, seconds_to_next: seconds_to_next as u32 })
}

/// Compares `score` with everyone else's at one day's `course`.
pub(crate) fn compare(
    db: &Db,
    player: PlayerId,
    day: Date,
    course: &Course,
    score: Option<u32>,
    clock: Clock,
) -> Result<DailyResult> {
    // `spreads` counts the players at each score, so this player is taken off their own.
    let sql = "SELECT coalesce(sum(reached), 0) AS others, min(score) AS best,
                      coalesce(sum(reached) FILTER (WHERE score > ?3), 0) AS beaten
               FROM (SELECT score, players - EXISTS (SELECT 1 FROM bests b WHERE player = ?2
                       AND b.course = s.course AND b.daily = 1 AND b.score = s.score) AS reached
                     FROM spreads s WHERE course = (SELECT id FROM courses WHERE digest = ?1) AND daily = 1)
               WHERE reached > 0";
    db.first(sql, params![course.digest, player, score], |row| {
        Ok(DailyResult {
            day: day.to_string(),
            others: row.get("others")?,
            beaten: row.get("beaten")?,
            best: row.get("best")?,
            habit: habit(db, player, clock)?,
        })
    })?
    .ok_or(rusqlite::Error::QueryReturnedNoRows)
}
