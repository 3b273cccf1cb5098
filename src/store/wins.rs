//! How often each player has won Rivals against other people.

use std::ops::Range;

use rusqlite::params;

use super::results::score_row;
use super::{Db, Result};
use crate::model::{GameId, ScoreRow};
use crate::player::PlayerId;

/// Adds to a player's tally, and keeps whichever win came last.
const ADD_UP: &str = "ON CONFLICT DO UPDATE SET score = score + excluded.score,
    game = iif(excluded.scored > scored, excluded.game, game), scored = max(scored, excluded.scored)";

/// What `score_row` reads.
const COLUMNS: &str = "score, game, scored, name, account,
    (SELECT played_as FROM seats WHERE game = wins.game AND player = wins.player)";

pub(super) fn add(db: &Db, player: PlayerId, game: GameId) -> Result<()> {
    let sql = format!("INSERT INTO wins VALUES (?1, 1, ?2, ?3) {ADD_UP}");
    db.run(&sql, params![player, game, db.now()]).map(drop)
}

pub(super) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = format!(
        "INSERT INTO wins SELECT ?2, score, game, scored FROM wins WHERE player = ?1 {ADD_UP}"
    );
    db.run(&sql, [guest, account])?;
    db.run("DELETE FROM wins WHERE player = ?1", [guest]).map(drop)
}

/// Some `rows` of the tallies, and the asker's own. Ties go to whoever got there first.
pub(crate) fn scores(
    db: &Db,
    asker: PlayerId,
    rows: Range<u32>,
) -> Result<(Vec<ScoreRow>, Option<ScoreRow>)> {
    let sql = format!(
        "SELECT {COLUMNS}
         FROM (SELECT player AS listed FROM wins ORDER BY score DESC, scored, player LIMIT ?1 OFFSET ?2)
         CROSS JOIN wins ON player = listed JOIN players ON id = player
         ORDER BY score DESC, scored, player"
    );
    let mut rank = rows.start;
    let listed = db.all(&sql, [rows.end - rows.start, rows.start], |row| {
        rank += 1;
        score_row(db, rank, row)
    })?;
    let sql = format!(
        "SELECT {COLUMNS}, (SELECT count(*) FROM wins w WHERE w.score >= wins.score
           AND (-w.score, w.scored, w.player) <= (-wins.score, wins.scored, wins.player))
         FROM wins JOIN players ON id = player WHERE player = ?1"
    );
    Ok((listed, db.first(&sql, [asker], |row| score_row(db, row.get(6)?, row))?))
}
