//! A row for each player of each finished game.

use std::collections::{BTreeSet, HashMap};

use jiff::Timestamp;
use rusqlite::{Params, params};

use super::Mark;
use crate::db::values::{Parsed, time};
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::{identity, race};

/// A long read would keep SQLite from checkpointing its write-ahead log.
const GAMES_AT_ONCE: u32 = 500;

/// The marks of the next games `after` this one that ended at `since` or later. Empty at the end.
pub(crate) fn page(db: &Db, since: Timestamp, after: GameId) -> Result<Vec<Mark>> {
    let games = "SELECT id FROM games WHERE id > ?1 AND ended >= ?2 ORDER BY id LIMIT ?3";
    of_games(db, games, params![after, since.as_microsecond(), GAMES_AT_ONCE])
}

/// The marks of those who are done, round by round, and best first. A racer has no rank in a round that
/// they were removed during. Rounds that had ended by then stand.
pub(crate) fn of_race(db: &Db, race: GameId) -> Result<Vec<Mark>> {
    let rounds =
        db.all("SELECT id, round FROM games WHERE race = ?1", [race], |row| row.try_into())?;
    let rounds: HashMap<GameId, u32> = rounds.into_iter().collect();
    let mut marks = of_games(db, "SELECT id FROM games WHERE race = ?1", [race])?;
    marks.sort_by_key(|mark| (rounds.get(&mark.game), mark.rank.is_none(), mark.rank));
    Ok(marks)
}

/// `games` is a query that gives their ids.
fn of_games(db: &Db, games: &str, params: impl Params) -> Result<Vec<Mark>> {
    let sql = format!(
        "SELECT g.id, players.name AS player_name, account, played_as, race, kind, g.name,
                CASE WHEN resigned THEN 'resigned' WHEN rank > 1 THEN 'lost' ELSE outcome END
                  AS own_outcome,
                iif(resigned AND shared, NULL, score) AS seat_score, rank, g.created, g.ended, ranked
         FROM games g JOIN seats ON game = g.id JOIN players ON players.id = player
         WHERE g.id IN ({games}) AND outcome IS NOT NULL AND NOT replaced ORDER BY g.id, place"
    );
    let mut marks = db.all(&sql, params, |row| {
        let (player, name_owner) = identity::sql::name_on_result(db, row)?;
        let began = time(row, "created")?;
        let ended = time(row, "ended")?;
        Ok(Mark {
            game: row.get("id")?,
            player,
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
        })
    })?;
    follow_the_standings(db, &mut marks)?;
    Ok(marks)
}

/// Gives each racer the rank and the time that the standings give, so that the two cannot disagree.
fn follow_the_standings(db: &Db, marks: &mut [Mark]) -> Result<()> {
    let sql =
        "SELECT id, (coalesce(scored, ended) - min(created) OVER (PARTITION BY round)) / 1000000
               FROM games WHERE race = ?1";
    let mut ranks = HashMap::new();
    let mut times = HashMap::new();
    for race in marks.iter().filter_map(|mark| mark.race).collect::<BTreeSet<_>>() {
        ranks.extend(race::sql::ranks(db, race)?);
        times.extend(db.all(sql, [race], |row| <(GameId, Option<i64>)>::try_from(row))?);
    }
    for mark in marks {
        if let Some(&Some(seconds)) = times.get(&mark.game) {
            mark.seconds = seconds.max(0);
            mark.rank = ranks.get(&mark.game).copied();
            // Every other racer who is done has a rank. This one may have been done before.
            if mark.rank.is_none() {
                mark.outcome = race::Outcome::Removed.to_string();
            }
        }
    }
    Ok(())
}
