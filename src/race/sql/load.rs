//! Reads one race, with its racers' results in the latest round.

use games::{RaceProgress, Seed};
use protocol::Stage;
use rusqlite::{Row, params};

use super::{OWN_OUTCOME, OWN_SCORE};
use crate::db::values::{Json, Parsed, seed, span};
use crate::db::{Db, Result};
use crate::identity::{self, Settings};
use crate::ids::GameId;
use crate::names::Name;
use crate::race::model::{RacerTimes, Stopwatch};
use crate::race::{Race, Racer, Terms};
use crate::table;

pub(crate) fn load(db: &Db, id: GameId) -> Result<Option<Race>> {
    let sql = "SELECT course, races.name, level, open, refereed, time_limit, rounds, round,
                      rounds_kept, cut_short, seed, parties, began, owner, settings,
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
        // A game that was finished in private stays so, whatever its player's setting is now.
        let private = match row.get("private")? {
            Some(is_seat_private) => is_seat_private,
            None => is_private(row)?,
        };
        let result_at = times.ended.map(|ended| times.scored.unwrap_or(ended));
        Ok(Racer {
            id: row.get("player")?,
            player,
            name_owner,
            handle: handle(row, "player")?,
            private,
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
            rank_by_points: 1,
        })
    })
}
