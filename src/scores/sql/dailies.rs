//! The day's games, and who has tried them.

use std::sync::Arc;

use games::{Course, Seed};
use jiff::civil::Date;
use protocol::Kind;
use rusqlite::params;

use crate::db::values::{Parsed, seed, seed_bits};
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};
use crate::table::sql::courses;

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
    pub is_finished: bool,
}

/// A player's games of one day's dailies, with the ranked ones first.
pub(crate) fn attempts(db: &Db, player: PlayerId, day: Date) -> Result<Vec<Attempt>> {
    let sql = "SELECT kind, game, seats.ended IS NOT NULL AS is_finished FROM seats INDEXED BY seats_daily
               JOIN games ON id = game WHERE player = ?1 AND seats.day = ?2 ORDER BY ranked DESC";
    db.all(sql, params![player, day.to_string()], |row| {
        Ok(Attempt {
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            game: row.get("game")?,
            is_finished: row.get("is_finished")?,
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
