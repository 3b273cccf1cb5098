//! How often each player has won a game against other people.

use std::ops::Range;

use protocol::{Kind, SpreadRow};
use rusqlite::params;

use super::{COUNTS, MAX_SPREAD, score_row, spread_row};
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};
use crate::scores::{ScorePage, ScoreRow};

/// Adds to a player's tally, and keeps whichever win came last.
const ADD_UP: &str = "ON CONFLICT DO UPDATE SET score = score + excluded.score,
    game = iif(excluded.scored > scored, excluded.game, game), scored = max(scored, excluded.scored)";

/// What `score_row` reads. The rank is filled in from the spread.
const WIN: &str = "score, game, scored, name AS player_name, account, 0 AS rank,
    (SELECT played_as FROM seats WHERE game = wins.game AND player = wins.player) AS played_as";

/// Beating computers alone is not enough.
pub(super) fn enter(db: &Db, game: GameId) -> Result<()> {
    let sql = format!(
        "INSERT INTO wins SELECT player, kind, 1, id, ?2 FROM games JOIN seats ON game = id
           WHERE id = ?1 AND rank = 1 AND {COUNTS} AND (SELECT count(*) FROM seats WHERE game = ?1) > 1
         {ADD_UP}"
    );
    db.run(&sql, params![game, db.now()]).map(drop)
}

pub(super) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = format!(
        "INSERT INTO wins SELECT ?2, kind, score, game, scored FROM wins WHERE player = ?1 {ADD_UP}"
    );
    db.run(&sql, [guest, account])?;
    db.run("DELETE FROM wins WHERE player = ?1", [guest]).map(drop)
}

pub(super) fn scores(db: &Db, kind: Kind, viewer: PlayerId, rows: Range<u32>) -> Result<ScorePage> {
    let kind = kind.to_string();
    let sql = "SELECT score, count(*) AS players FROM wins WHERE kind = ?1 GROUP BY score ORDER BY score DESC";
    let mut spread: Vec<SpreadRow> = db.all(sql, [&kind], spread_row)?;
    let ranked_row = |row: &rusqlite::Row| {
        let row = score_row(db, row)?;
        let rank = spread.partition_point(|reached| reached.score >= row.score) as u32;
        Ok(ScoreRow { rank, ..row })
    };
    let sql = format!(
        "SELECT {WIN}
         FROM (SELECT player AS listed FROM wins WHERE kind = ?3
                            ORDER BY score DESC, scored, player LIMIT ?1 OFFSET ?2)
         CROSS JOIN wins ON player = listed AND kind = ?3 JOIN players ON id = player
         ORDER BY score DESC, scored, player"
    );
    let rows = db.all(&sql, params![rows.end - rows.start, rows.start, kind], ranked_row)?;
    let sql = format!(
        "SELECT {WIN} FROM wins JOIN players ON id = player WHERE player = ?1 AND kind = ?2"
    );
    let own = db.first(&sql, params![viewer, kind], ranked_row)?;
    spread.truncate(MAX_SPREAD as usize);
    Ok(ScorePage { spread, rows, own, unranked: 0 })
}
