//! A row for each player of each finished game.

use std::collections::{BTreeSet, HashMap};

use jiff::Timestamp;
use rusqlite::{Params, params};

use super::ResultRow;
use crate::db::values::{Parsed, time};
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::race::sql::OWN_OUTCOME;
use crate::{identity, race};

/// A long read would keep SQLite from checkpointing its write-ahead log.
const GAMES_AT_ONCE: u32 = 500;

/// The results of the next games `after` this one that ended at `since` or later. Empty at the end.
pub(crate) fn page(db: &Db, since: Timestamp, after: GameId) -> Result<Vec<ResultRow>> {
    let games = "SELECT id FROM games WHERE id > ?1 AND ended >= ?2 ORDER BY id LIMIT ?3";
    of_games(db, games, params![after, since.as_microsecond(), GAMES_AT_ONCE])
}

/// The results of those who are done, round by round, and best first. A racer has no rank in a round that
/// they were removed during. Rounds that had ended by then stand.
pub(crate) fn of_race(db: &Db, race: GameId) -> Result<Vec<ResultRow>> {
    let mut results = of_games(db, "SELECT id FROM games WHERE race = ?1", [race])?;
    let removed = race::Outcome::Removed.to_string();
    results
        .sort_by_key(|it| (it.round, it.rank.is_none(), it.rank, it.outcome == removed, it.ended));
    Ok(results)
}

/// `games` is a query that gives their ids.
fn of_games(db: &Db, games: &str, params: impl Params) -> Result<Vec<ResultRow>> {
    let sql = format!(
        "SELECT games.id, player, round, players.name AS player_name, account, played_as, race, kind, games.name,
                {OWN_OUTCOME} AS own_outcome,
                iif(resigned AND shared, NULL, score) AS seat_score, rank, games.created, games.ended, ranked
         FROM games JOIN seats ON game = games.id JOIN players ON players.id = player
         WHERE games.id IN ({games}) AND outcome IS NOT NULL AND NOT replaced ORDER BY games.id, place"
    );
    let mut results = db.all(&sql, params, |row| {
        let (played_as, name_owner) = identity::sql::name_on_result(db, row)?;
        let began = time(row, "created")?;
        let ended = time(row, "ended")?;
        Ok(ResultRow {
            game: row.get("id")?,
            player: row.get("player")?,
            played_as,
            name_owner,
            race: row.get("race")?,
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            name: row.get("name")?,
            outcome: row.get("own_outcome")?,
            score: row.get("seat_score")?,
            rank: row.get::<_, Option<u8>>("rank")?.map(usize::from),
            seconds: ended.duration_since(began).as_secs().max(0),
            ranked: row.get("ranked")?,
            ended,
            round: row.get("round")?,
            points: None,
            total: None,
        })
    })?;
    follow_the_standings(db, &mut results)?;
    Ok(results)
}

/// Gives each racer the rank, the points and the time that the standings give.
fn follow_the_standings(db: &Db, results: &mut [ResultRow]) -> Result<()> {
    let sql =
        "SELECT id, (coalesce(scored, ended) - min(created) OVER (PARTITION BY round)) / 1000000
               FROM games WHERE race = ?1";
    for id in results.iter().filter_map(|result| result.race).collect::<BTreeSet<_>>() {
        let Some(race) = race::sql::load(db, id)? else { continue };
        let in_standings = race::sql::round_results(db, &race)?;
        let times: Vec<(GameId, Option<i64>)> = db.all(sql, [id], |row| row.try_into())?;
        let times: HashMap<_, _> = times.into_iter().collect();
        for result in results.iter_mut().filter(|result| result.race == Some(id)) {
            if let Some(&Some(seconds)) = times.get(&result.game) {
                result.seconds = seconds.max(0);
            }
            result.total = race.racer(result.player).map(|racer| racer.points);
            match in_standings.get(&(result.game, result.player)) {
                Some(standing) => {
                    result.rank = standing.place;
                    result.points = standing.points;
                }
                // This racer may have been done before they were removed.
                None => {
                    result.outcome = race::Outcome::Removed.to_string();
                    result.rank = None;
                }
            }
        }
    }
    Ok(())
}
