//! How games ended: each player's history, and the best results on each course.

use std::ops::Range;

use jiff::civil::Date;
use rusqlite::{Row, params};

use super::values::{Parsed, date};
use super::{Db, Result, courses, games, orders, players, wins};
use crate::games::Kind;
use crate::model::{Course, GameId, HistoryRow, ScoreRow, Verdict, ranking};
use crate::player::PlayerId;

/// Records a change in how a game stands, and at its end enters it in the scores.
pub(super) fn record(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    let Verdict { outcome, score, ranked, counted, .. } = verdict;
    let ended = outcome.map(|_| db.now());
    db.run(
        "UPDATE games SET scored = iif(score IS ?2, scored, ?3), score = ?2, ranked = ?4,
                          outcome = ?5, ended = ?6 WHERE id = ?1",
        params![game, score, db.now(), ranked, outcome, ended],
    )?;
    if outcome.is_none() {
        return Ok(());
    }
    if let Some(score) = counted {
        for seat in ranking::scorers(&games::seats(db, game)?) {
            keep_if_best(db, game, seat.player, score)?;
        }
    }
    if verdict.places.iter().any(Option::is_some) {
        record_places(db, game, verdict)?;
    }
    if let Some(score) = score {
        let sql =
            "UPDATE seats SET own_score = ?2, scored_on = (SELECT course FROM games WHERE id = ?1)
                   WHERE game = ?1 AND NOT resigned";
        db.run(sql, params![game, score])?;
    }
    orders::clear(db, game)?;
    let sql = "UPDATE seats SET playing = 0, ended = ?2,
                                played_as = (SELECT name FROM players WHERE id = player)
               WHERE game = ?1";
    db.run(sql, params![game, ended]).map(drop)
}

/// A seat that was handed to a computer gets no place.
fn record_places(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    for (rank, seat) in verdict.places.into_iter().zip(0..) {
        let sql = "UPDATE seats SET rank = ?3 WHERE game = ?1 AND place = ?2 AND NOT resigned";
        db.run(sql, params![game, seat, rank])?;
    }
    let seats = games::seats(db, game)?;
    ranking::rivals_winner(&seats, verdict).map_or(Ok(()), |seat| wins::add(db, seat.player, game))
}

fn keep_if_best(db: &Db, game: GameId, player: PlayerId, score: u32) -> Result<()> {
    db.run(
        "INSERT INTO bests SELECT course, ?2, ?3, id, scored FROM games WHERE id = ?1
         ON CONFLICT DO UPDATE SET score = excluded.score, game = excluded.game, scored = excluded.scored
           WHERE excluded.score < score",
        params![game, player, score],
    )
    .map(drop)
}

/// Some `rows` of the games of `player` that `asker` may know of, latest first.
pub(crate) fn history(
    db: &Db,
    player: PlayerId,
    asker: PlayerId,
    rows: Range<u32>,
) -> Result<Vec<HistoryRow>> {
    // The page is picked from the indexes alone, so the rows before it cost little.
    let sql = "SELECT g.id, kind, name, created, outcome, score, ranked, shared, race,
                      EXISTS (SELECT 1 FROM seats WHERE game = g.id AND private),
                      (SELECT rank FROM seats WHERE game = g.id AND player = ?1)
               FROM (SELECT game AS listed FROM seats own WHERE player = ?1 AND (?1 = ?2
                       OR NOT EXISTS (SELECT 1 FROM seats INDEXED BY seats_private
                                      WHERE game = own.game AND private)
                       OR EXISTS (SELECT 1 FROM seats INDEXED BY seats_by_player
                                  WHERE player = ?2 AND game = own.game))
                     ORDER BY game DESC LIMIT ?3 OFFSET ?4)
               JOIN games g ON g.id = listed JOIN courses ON courses.id = course
               ORDER BY g.id DESC";
    db.all(sql, params![player, asker, rows.end - rows.start, rows.start], |row| {
        Ok(HistoryRow {
            game: row.get(0)?,
            kind: row.get::<_, Parsed<_>>(1)?.0,
            name: row.get(2)?,
            date: date(row, 3)?,
            outcome: row.get(4)?,
            score: row.get(5)?,
            ranked: row.get(6)?,
            shared: row.get(7)?,
            race: row.get(8)?,
            private: row.get(9)?,
            place: row.get(10)?,
        })
    })
}

/// The game of `player` that ended last, whenever it began.
pub(crate) fn latest_finished(
    db: &Db,
    player: PlayerId,
    kind: Option<Kind>,
) -> Result<Option<GameId>> {
    let sql = "SELECT ended, game FROM seats INDEXED BY seats_ended
               WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL ORDER BY ended DESC LIMIT 1";
    let mut latest: Option<(i64, GameId)> = None;
    for kind in Kind::ALL.into_iter().filter(|&each| kind.is_none_or(|kind| kind == each)) {
        let read = |row: &Row| Ok((row.get(0)?, row.get(1)?));
        latest = latest.max(db.first(sql, params![player, kind.to_string()], read)?);
    }
    Ok(latest.map(|(_, game)| game))
}

/// Some `rows` of a course's scores, and the asker's own wherever it stands.
pub(crate) fn scores(
    db: &Db,
    course: &Course,
    asker: PlayerId,
    rows: Range<u32>,
) -> Result<(Vec<ScoreRow>, Option<ScoreRow>)> {
    let Some(course) = courses::find(db, course)? else { return Ok((Vec::new(), None)) };
    let columns = "score, game, scored, name, account,
        (SELECT played_as FROM seats WHERE game = bests.game AND player = bests.player)";
    let mut rank = rows.start;
    let listed = db.all(
        &format!(
            "SELECT {columns}
         FROM (SELECT player AS listed FROM bests WHERE course = ?1
               ORDER BY score, scored, player LIMIT ?2 OFFSET ?3)
         CROSS JOIN bests ON player = listed AND course = ?1 JOIN players ON id = player
         ORDER BY score, scored, player"
        ),
        params![course, rows.end - rows.start, rows.start],
        |row| {
            rank += 1;
            score_row(db, rank, row)
        },
    )?;
    let own = db.first(
        &format!(
            "SELECT {columns}, (SELECT count(*) FROM bests b WHERE b.course = ?1
           AND (b.score, b.scored, b.player) <= (bests.score, bests.scored, bests.player))
         FROM bests JOIN players ON id = player WHERE course = ?1 AND player = ?2"
        ),
        params![course, asker],
        |row| score_row(db, row.get(6)?, row),
    )?;
    Ok((listed, own))
}

/// How many of a player's last 100 games of its kind had a result on `course` that did not count.
pub(crate) fn unranked_wins(db: &Db, course: &Course, player: PlayerId) -> Result<u32> {
    let Some(id) = courses::find(db, course)? else { return Ok(0) };
    let sql = "SELECT count(*) FROM (SELECT game, private FROM seats INDEXED BY seats_ended
                 WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL ORDER BY ended DESC LIMIT 100)
               JOIN games ON id = game
               WHERE course = ?3 AND score IS NOT NULL AND (private OR NOT ranked)";
    Ok(db.value(sql, params![player, course.kind().to_string(), id])?.unwrap_or(0))
}

/// The game that a player began last.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value("SELECT game FROM seats WHERE player = ?1 ORDER BY game DESC LIMIT 1", [player])
}

/// From the columns `score, game, scored, name, account, played_as`.
pub(super) fn score_row(db: &Db, rank: u32, row: &Row) -> Result<ScoreRow> {
    let (player, name_owner) = players::credit(db, row, 3)?;
    let (score, game, date) = (row.get(0)?, row.get(1)?, date(row, 2)?);
    Ok(ScoreRow { rank, player, name_owner, score, game, date })
}

pub(crate) struct Attempt {
    pub kind: Kind,
    pub game: GameId,
    pub finished: bool,
}

/// A player's games of one day's dailies.
pub(crate) fn daily_attempts(db: &Db, player: PlayerId, day: Date) -> Result<Vec<Attempt>> {
    db.all(
        "SELECT kind, game, ended IS NOT NULL FROM seats INDEXED BY seats_daily
         WHERE player = ?1 AND day = ?2",
        params![player, day.to_string()],
        |row| {
            Ok(Attempt {
                kind: row.get::<_, Parsed<_>>(0)?.0,
                game: row.get(1)?,
                finished: row.get(2)?,
            })
        },
    )
}
