//! Races in the database. Results are read from the racers' games, so the two cannot disagree.

mod load;
mod save;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::time::Duration;

use protocol::RaceRow;
use rusqlite::params;

use super::Race;
use crate::db::values::{date, span};
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};

pub(crate) use load::load;
pub(crate) use save::delete;
pub(super) use save::{create, create_tables, move_seats, save};

/// A seat's own outcome, which at a table is not the game's. With `games` and `seats` in scope.
pub(crate) const OWN_OUTCOME: &str = "CASE WHEN resigned THEN 'resigned'
    WHEN outcome = 'out_of_time' THEN outcome
    WHEN games.race NOT NULL AND outcome = 'abandoned' THEN 'resigned'
    WHEN games.race NOT NULL AND was_idle AND seats.rank NOT NULL THEN 'idle'
    WHEN seats.rank > 1 THEN 'lost' ELSE outcome END";
/// A racer's own score, which at a table is their place there.
const OWN_SCORE: &str = "iif(shared, iif(was_idle, NULL, seats.rank), score)";

/// Every race that has started and is not over.
pub(super) fn in_progress(db: &Db) -> Result<Vec<GameId>> {
    let sql = "SELECT race FROM seats INDEXED BY seats_playing JOIN games ON id = game
                 WHERE playing AND race IS NOT NULL
               UNION SELECT id FROM races INDEXED BY races_going_on
                 WHERE round < rounds AND NOT cut_short AND round > 0";
    db.column(sql, [])
}

/// Every race that a player has any part in.
pub(super) fn involving(db: &Db, player: PlayerId) -> Result<Vec<GameId>> {
    let sql =
        "SELECT race FROM racers WHERE player = ?1 UNION SELECT id FROM races WHERE owner = ?1
               UNION SELECT race FROM admissions WHERE player = ?1";
    db.column(sql, [player])
}

/// The races among `ids`, and those of the games among them.
pub(crate) fn among(db: &Db, ids: &[GameId]) -> Result<BTreeSet<GameId>> {
    let sql = "SELECT id FROM races WHERE id = ?1 UNION ALL SELECT race FROM games WHERE id = ?1";
    ids.iter().filter_map(|id| db.value(sql, [id]).transpose()).collect()
}

/// What the standings give for one racer's game.
#[derive(Clone, Copy)]
pub(crate) struct RoundResult {
    /// A failure has none.
    pub place: Option<usize>,
    /// `None` while the round is running.
    pub points: Option<u32>,
}

/// Each racer's result in each game that they are done with, in every round of a race. One who was
/// removed during a round has none in it.
pub(crate) fn round_results(
    db: &Db,
    race: &Race,
) -> Result<HashMap<(GameId, PlayerId), RoundResult>> {
    let mut results = HashMap::new();
    // The latest round is in the standings, and earlier ones are kept with their seats.
    for racer in race.racers.iter().filter(|racer| racer.rank.is_some()) {
        let Some(game) = racer.game else { continue };
        let points = if race.is_running() { None } else { Some(racer.unbanked_points()) };
        results.insert((game, racer.id), RoundResult { place: racer.place, points });
    }
    // In a series equal scores share a place, as in `standings.rs`.
    let sql = format!(
        "SELECT id, player, race_points, CASE WHEN shared OR score IS NULL THEN {OWN_SCORE}
           WHEN ?2 THEN rank() OVER (PARTITION BY round ORDER BY score NULLS LAST)
           ELSE race_rank END AS shown
         FROM games JOIN seats ON game = id WHERE race = ?1 AND race_rank IS NOT NULL"
    );
    results.extend(db.all(&sql, params![race.id, race.is_series()], |row| {
        let place = row.get::<_, Option<u8>>("shown")?.map(usize::from);
        let result = RoundResult { place, points: row.get("race_points")? };
        Ok(((row.get("id")?, row.get("player")?), result))
    })?);
    Ok(results)
}

/// The race that a player last entered or made.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value(
        "SELECT race, joined FROM racers WHERE player = ?1 AND NOT removed
         UNION ALL SELECT id, created FROM races WHERE owner = ?1 ORDER BY 2 DESC",
        [player],
    )
}

/// Some `rows` of the races that a player has run or raced in, latest first.
pub(super) fn list(db: &Db, player: PlayerId, rows: Range<u32>) -> Result<Vec<RaceRow>> {
    let sql = "SELECT id, created FROM races WHERE id IN (
                 SELECT race FROM racers WHERE player = ?1 AND NOT removed
                 UNION SELECT id FROM races WHERE owner = ?1
                 ORDER BY 1 DESC LIMIT ?2 OFFSET ?3)
               ORDER BY id DESC";
    let listed = db.all(sql, params![player, rows.end - rows.start, rows.start], |row| {
        let date = date(row, "created")?;
        Ok(load(db, row.get("id")?)?.map(|race| summary(&race, player, date)))
    })?;
    Ok(listed.into_iter().flatten().collect())
}

fn summary(race: &Race, player: PlayerId, date: String) -> RaceRow {
    let own = race.placed().into_iter().find(|(_, racer)| racer.id == player && race.is_over());
    RaceRow {
        race: race.id.0,
        kind: race.terms.course.kind(),
        name: race.terms.course.name.clone(),
        date,
        owner: race.owner_name.to_string(),
        stage: race.stage,
        rounds: race.terms.rounds,
        racers: race.racers.len(),
        winners: race.winners().into_iter().map(|racer| racer.player.to_string()).collect(),
        rank: own.map(|(place, _)| place),
    }
}

/// A round whose time limit has not been enforced yet.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub race: GameId,
    pub round: u32,
    pub time_left: Duration,
}

pub(super) fn deadlines(db: &Db) -> Result<Vec<Deadline>> {
    // No setting of the date can give a round more than its whole limit from now, and a round that
    // ended just before a crash has no time left.
    let sql = "SELECT id, round, iif(
                 EXISTS (SELECT 1 FROM racers JOIN games ON games.id = racers.game
                         WHERE racers.race = races.id AND outcome IS NULL),
                 min(due - ?1, time_limit), 0) AS time_left
               FROM races WHERE due IS NOT NULL";
    db.all(sql, [db.now()], |row| {
        let time_left = span(row.get("time_left")?);
        Ok(Deadline { race: row.get("id")?, round: row.get("round")?, time_left })
    })
}

pub(super) fn clear_deadline(db: &Db, Deadline { race, round, .. }: Deadline) -> Result<()> {
    db.run("UPDATE races SET due = NULL WHERE id = ?1 AND round = ?2", params![race, round])
        .map(drop)
}
