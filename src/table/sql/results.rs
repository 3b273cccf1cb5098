//! How games ended.

use rusqlite::params;

use super::orders;
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::table::Verdict;

/// Records a change in how a game stands.
pub(super) fn record(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    let Verdict { outcome, score, ranked, finishes, .. } = verdict;
    let ended = outcome.map(|_| db.now());
    db.run(
        "UPDATE games SET scored = iif(score IS ?2, scored, ?3), score = ?2, ranked = ranked AND ?4,
                          outcome = ?5, ended = ?6 WHERE id = ?1",
        params![game, score, db.now(), ranked, outcome, ended],
    )?;
    // A seat that was handed to a computer gets no place.
    for (finish, seat) in finishes.into_iter().flatten().zip(0..) {
        let sql = "UPDATE seats SET rank = ?3, was_idle = ?4
                   WHERE game = ?1 AND place = ?2 AND NOT resigned";
        db.run(sql, params![game, seat, finish.place, finish.was_idle])?;
    }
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
