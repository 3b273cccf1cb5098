//! How games ended, and each player's history.

use std::ops::Range;

use rusqlite::{Row, params};

use super::values::{Parsed, date};
use super::{Db, Result, orders};
use crate::games::Kind;
use crate::identity::PlayerId;
use crate::model::{GameId, HistoryRow};
use crate::scores::{self, Verdict};

/// Records a change in how a game stands.
pub(super) fn record(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    let Verdict { outcome, score, ranked, places, .. } = verdict;
    let ended = outcome.map(|_| db.now());
    db.run(
        "UPDATE games SET scored = iif(score IS ?2, scored, ?3), score = ?2, ranked = ranked AND ?4,
                          outcome = ?5, ended = ?6 WHERE id = ?1",
        params![game, score, db.now(), ranked, outcome, ended],
    )?;
    // A seat that was handed to a computer gets no place.
    for (rank, seat) in places.into_iter().zip(0..).filter(|(rank, _)| rank.is_some()) {
        let sql = "UPDATE seats SET rank = ?3 WHERE game = ?1 AND place = ?2 AND NOT resigned";
        db.run(sql, params![game, seat, rank])?;
    }
    scores::sql::enter(db, game, verdict)?;
    if outcome.is_none() {
        return Ok(());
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

/// Some `rows` of the games of `player` that `viewer` may know of, latest first.
pub(crate) fn history(
    db: &Db,
    player: PlayerId,
    viewer: PlayerId,
    rows: Range<u32>,
) -> Result<Vec<HistoryRow>> {
    // The page is picked from the indexes alone, so the rows before it cost little.
    let sql = "SELECT g.id, kind, name, created, outcome, score, ranked, shared, race,
                      EXISTS (SELECT 1 FROM seats WHERE game = g.id AND private),
                      (SELECT rank FROM seats WHERE game = g.id AND player = ?1), began_private
               FROM (SELECT game AS listed FROM seats own WHERE player = ?1 AND (?1 = ?2
                       OR NOT EXISTS (SELECT 1 FROM seats INDEXED BY seats_private
                                      WHERE game = own.game AND private)
                       OR EXISTS (SELECT 1 FROM seats INDEXED BY seats_by_player
                                  WHERE player = ?2 AND game = own.game))
                     ORDER BY game DESC LIMIT ?3 OFFSET ?4)
               JOIN games g ON g.id = listed JOIN courses ON courses.id = course
               ORDER BY g.id DESC";
    db.all(sql, params![player, viewer, rows.end - rows.start, rows.start], |row| {
        let private: bool = row.get(9)?;
        // `private` already says why a game is in no scores. Once it is off, `ranked` has to.
        let was_private = !private && row.get("began_private")?;
        Ok(HistoryRow {
            game: row.get(0)?,
            kind: row.get::<_, Parsed<_>>(1)?.0,
            name: row.get(2)?,
            date: date(row, 3)?,
            outcome: row.get(4)?,
            score: row.get(5)?,
            ranked: row.get(6)? && !was_private,
            shared: row.get(7)?,
            race: row.get(8)?,
            private,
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

/// The game that a player began last.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value("SELECT game FROM seats WHERE player = ?1 ORDER BY game DESC LIMIT 1", [player])
}
