//! Races in the database. Results are read from the racers' games, so the two cannot disagree.

mod save;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::time::Duration;

use games::{RaceProgress, Seed};
use protocol::{RaceRow, Stage};
use rusqlite::{Row, params};

use super::model::{RacerTimes, Stopwatch};
use super::{Race, Racer, Terms};
use crate::db::values::{Json, Parsed, date, seed, span};
use crate::db::{Db, Result};
use crate::identity::{self, Settings};
use crate::ids::{GameId, PlayerId};
use crate::names::Name;
use crate::table;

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

pub(crate) fn load(db: &Db, id: GameId) -> Result<Option<Race>> {
    let sql =
        "SELECT course, races.name, level, open, refereed, time_limit, rounds, round, rounds_kept,
                      cut_short, seed, parties, began, owner, settings,
                      players.name AS player_name, account, run_as AS played_as
               FROM races JOIN players ON players.id = owner WHERE races.id = ?1";
    db.first(sql, [id], |row| {
        let began: Option<i64> = row.get("began")?;
        let mut race = Race {
            id,
            terms: terms(db, row)?,
            owner: row.get("owner")?,
            owner_name: row.get("player_name")?,
            owner_handle: handle(row, "owner")?,
            private: is_private(row)?,
            round: row.get("round")?,
            banked_rounds: row.get("rounds_kept")?,
            is_cut_short: row.get("cut_short")?,
            seed: if began.is_some() { seed(row, "seed")? } else { Seed(0) },
            parties: row.get("parties")?,
            stopwatch: Stopwatch::default(),
            racers: racers(db, id, began, false)?,
            removed: racers(db, id, began, true)?,
            admitted: db.column("SELECT player FROM admissions WHERE race = ?1", [id])?,
            stage: Stage::Gathering,
        }
        .with_standings();
        if race.is_over() {
            race.owner_name = identity::sql::name_on_result(db, row)?.0;
        }
        let last_ended = race.racers.iter().filter_map(|racer| racer.times.ended).max();
        let until = if race.is_running() { Some(db.now()) } else { last_ended };
        if let Some((until, began)) = until.zip(began) {
            race.stopwatch.reading = span(until - began);
        }
        Ok(race)
    })
}

fn terms(db: &Db, row: &Row) -> Result<Terms> {
    Ok(Terms {
        course: table::sql::courses::load(db, row.get("course")?, row.get("name")?)?,
        level: row.get::<_, Option<Parsed<_>>>("level")?.map(|level| level.0),
        open: row.get("open")?,
        refereed: row.get("refereed")?,
        time_limit: row.get::<_, Option<i64>>("time_limit")?.map(span),
        rounds: row.get("rounds")?,
    })
}

fn handle(row: &Row, id_column: &str) -> Result<Name> {
    Ok(row.get::<_, Name>("player_name")?.handle(row.get(id_column)?, row.get("account")?))
}

fn is_private(row: &Row) -> Result<bool> {
    Ok(row.get::<_, Json<Settings>>("settings")?.0.private)
}

fn racers(db: &Db, race: GameId, began: Option<i64>, removed: bool) -> Result<Vec<Racer>> {
    let sql = format!(
        "SELECT racers.player, racers.game, private, settings, scored, games.ended, joined, points,
                goes_on, bot, {OWN_SCORE} AS own_score,
                CASE WHEN sat_out THEN 'resigned' WHEN removed AND resigned THEN 'removed'
                  ELSE {OWN_OUTCOME} END AS own_outcome,
                iif({OWN_SCORE} IS NULL, coalesce(progress, 0), 100) AS percent,
                coalesce(spent, score, 0) AS spent,
                players.name AS player_name, account, played_as
         FROM racers JOIN players ON players.id = racers.player
           LEFT JOIN games ON games.id = racers.game
           LEFT JOIN seats ON seats.game = games.id AND seats.player = racers.player
         WHERE racers.race = ?1 AND removed = ?2 ORDER BY joined"
    );
    db.all(&sql, params![race, removed], |row| {
        let (player, name_owner) = identity::sql::name_on_result(db, row)?;
        let times = RacerTimes {
            scored: row.get("scored")?,
            ended: row.get("ended")?,
            joined: row.get("joined")?,
        };
        let result_at = times.ended.map(|ended| times.scored.unwrap_or(ended));
        Ok(Racer {
            id: row.get("player")?,
            player,
            name_owner,
            handle: handle(row, "player")?,
            // A game that was finished in private stays so.
            private: row.get::<_, Option<bool>>("private")?.map_or_else(|| is_private(row), Ok)?,
            is_bot: row.get("bot")?,
            goes_on: row.get("goes_on")?,
            banked_points: row.get("points")?,
            game: row.get("game")?,
            outcome: row.get::<_, Option<Parsed<_>>>("own_outcome")?.map(|outcome| outcome.0),
            score: row.get("own_score")?,
            progress: RaceProgress { percent: row.get("percent")?, spent: row.get("spent")? },
            times,
            time: result_at.zip(began).map(|(result_at, began)| span(result_at - began)),
            rank: None,
            place: None,
            points: 0,
            overall: 1,
        })
    })
}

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
    for racer in race.racers.iter().filter(|racer| racer.rank.is_some()) {
        let points = if race.is_running() { None } else { Some(racer.unbanked_points()) };
        results.extend(
            racer.game.map(|game| ((game, racer.id), RoundResult { place: racer.place, points })),
        );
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
        Ok((
            (row.get("id")?, row.get("player")?),
            RoundResult { place, points: row.get("race_points")? },
        ))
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
