//! What a player has played last, and how well they have done on each course.
//!
//! Unlike the scores, this counts games that were unranked or private.

use games::Course;
use protocol::Kind;
use rusqlite::params;

use crate::db::{Db, Result};
use crate::identity::sql::LAST_ACTIVE;
use crate::ids::{GameId, PlayerId};
use crate::table::{self, Header};

/// A player's lowest score on a course. With `before`, it leaves out that game and those that ended later.
pub(crate) fn own_best(
    db: &Db,
    player: PlayerId,
    course: &Course,
    before: Option<GameId>,
) -> Result<Option<u32>> {
    let sql = "SELECT own_score FROM seats INDEXED BY seats_scored
               WHERE player = ?1 AND scored_on = (SELECT id FROM courses WHERE digest = ?2)
                 AND game IS NOT ?3 AND (ended > (SELECT ended FROM games WHERE id = ?3)) IS NOT true
               ORDER BY own_score LIMIT 1";
    db.value(sql, params![player, course.digest, before])
}

pub(crate) fn has_won(db: &Db, player: PlayerId, course: &Course) -> Result<bool> {
    Ok(course.is_won_by(own_best(db, player, course, None)?))
}

/// The game of one of these `kinds` that a player ended or moved in last. A racer's game counts
/// only once it is over, since playing its course apart from the race would be a rehearsal.
pub(crate) fn last_played(db: &Db, player: PlayerId, kinds: &[Kind]) -> Result<Option<Header>> {
    let sql = format!(
        "SELECT * FROM (SELECT ended AS active, game FROM seats INDEXED BY seats_ended
           WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL ORDER BY ended DESC LIMIT 1)
         UNION ALL SELECT {LAST_ACTIVE}, game FROM seats INDEXED BY seats_playing
           JOIN games ON id = game WHERE player = ?1 AND playing AND kind = ?2 AND race IS NULL
         ORDER BY active DESC LIMIT 1"
    );
    let mut last: Option<(i64, GameId)> = None;
    for kind in kinds {
        let params = params![player, kind.to_string()];
        last = last.max(db.first(&sql, params, |row| Ok((row.get("active")?, row.get("game")?)))?);
    }
    let Some((_, game)) = last else { return Ok(None) };
    Ok(table::sql::load_start(db, game)?.map(|record| record.header))
}
