//! How often each player has won Rivals against other people.

use std::ops::Range;

use rusqlite::params;

use super::{COUNTS, MAX_SPREAD, score_row, spread_row};
use crate::identity::PlayerId;
use crate::model::GameId;
use crate::scores::{ScoreRow, Scores, SpreadRow};
use crate::store::{Db, Result};

/// Adds to a player's tally, and keeps whichever win came last.
const ADD_UP: &str = "ON CONFLICT DO UPDATE SET score = score + excluded.score,
    game = iif(excluded.scored > scored, excluded.game, game), scored = max(scored, excluded.scored)";

/// What `score_row` reads. The rank is filled in from the spread.
const WIN: &str = "score, game, scored, name AS player_name, account, 0 AS rank,
    (SELECT played_as FROM seats WHERE game = wins.game AND player = wins.player) AS played_as";

/// Beating computers alone is not enough.
pub(super) fn enter(db: &Db, game: GameId) -> Result<()> {
    let sql = format!(
        "INSERT INTO wins SELECT player, 1, id, ?2 FROM games JOIN seats ON game = id
           WHERE id = ?1 AND rank = 1 AND {COUNTS} AND (SELECT count(*) FROM seats WHERE game = ?1) > 1
         {ADD_UP}"
    );
    db.run(&sql, params![game, db.now()]).map(drop)
}

pub(super) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = format!(
        "INSERT INTO wins SELECT ?2, score, game, scored FROM wins WHERE player = ?1 {ADD_UP}"
    );
    db.run(&sql, [guest, account])?;
    db.run("DELETE FROM wins WHERE player = ?1", [guest]).map(drop)
}

pub(super) fn scores(db: &Db, viewer: PlayerId, rows: Range<u32>) -> Result<Scores> {
    let sql = "SELECT score, count(*) AS players FROM wins GROUP BY score ORDER BY score DESC";
    let mut spread: Vec<SpreadRow> = db.all(sql, [], spread_row)?;
    let ranked_row = |row: &rusqlite::Row| {
        let row = score_row(db, row)?;
        let rank = spread.partition_point(|reached| reached.score >= row.score) as u32;
        Ok(ScoreRow { rank, ..row })
    };
    let sql = format!(
        "SELECT {WIN}
         FROM (SELECT player AS listed FROM wins ORDER BY score DESC, scored, player LIMIT ?1 OFFSET ?2)
         CROSS JOIN wins ON player = listed JOIN players ON id = player
         ORDER BY score DESC, scored, player"
    );
    let rows = db.all(&sql, [rows.end - rows.start, rows.start], ranked_row)?;
    let sql = format!("SELECT {WIN} FROM wins JOIN players ON id = player WHERE player = ?1");
    let own = db.first(&sql, [viewer], ranked_row)?;
    spread.truncate(MAX_SPREAD as usize);
    Ok(Scores { spread, rows, own, unranked: 0 })
}
