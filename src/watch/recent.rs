//! Finished games that are worth seeing.

use protocol::RecentRow;
use rusqlite::Row;

use crate::access::Viewer;
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::screens::result_in_words;
use crate::table::{self, past_scene};

/// They are picked from this many of the latest that were played to their end.
const LATEST: u32 = 20;
const SHOWN: usize = 4;

/// Games that several people played come first, and then those in which the most happened.
pub(super) fn worth_seeing(db: &Db, viewer: &Viewer) -> Result<Vec<RecentRow>> {
    // SQLite uses that partial index only if this condition is spelled as the index's own is.
    let sql = "SELECT id, outcome, score FROM (
                 SELECT * FROM games INDEXED BY games_played_out
                 WHERE (outcome = 'delivered' OR outcome = 'fallen' OR outcome = 'stranded' OR outcome = 'won')
                   AND (crowd IS NULL OR voted)
                 ORDER BY ended DESC LIMIT ?1)
               ORDER BY shared OR voted DESC, (SELECT max(seq) FROM moves WHERE game = id) DESC, ended DESC";
    let read = |row: &Row| -> Result<(GameId, String, Option<u32>)> {
        Ok((row.get("id")?, row.get("outcome")?, row.get("score")?))
    };
    let mut rows = Vec::new();
    for (id, outcome, score) in db.all(sql, [LATEST], read)? {
        let Some(record) = table::sql::load_start(db, id)? else { continue };
        if viewer.check_game(&record).is_err() {
            continue;
        }
        rows.push(RecentRow {
            game: id.0,
            kind: record.kind(),
            name: record.header.course.name.clone(),
            who: past_scene(&record).players(),
            result: result_in_words(record.kind(), Some(&outcome), score),
        });
        if rows.len() == SHOWN {
            break;
        }
    }
    Ok(rows)
}
