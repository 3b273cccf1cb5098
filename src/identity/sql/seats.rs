//! What a player can come back to, and whether others may see it.

use rusqlite::params;

use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};

/// Hides or shows all of a player's unfinished games but their homework, which is always private.
pub(crate) fn set_private(db: &Db, player: PlayerId, private: bool) -> Result<()> {
    let sql = "UPDATE seats INDEXED BY seats_playing SET private = ?2
               WHERE player = ?1 AND playing AND private != ?2
                 AND (SELECT assignment FROM games WHERE id = game) IS NULL";
    db.run(sql, params![player, private]).map(drop)
}

/// When a game was last moved in, or else made. `games` must be in the query's scope.
pub(crate) const LAST_ACTIVE: &str = "coalesce((SELECT made FROM moves WHERE game = games.id ORDER BY seq DESC LIMIT 1), games.created)";

/// The games that a player can resume and the races they wait in or referee, latest first.
/// Every new game asks this, so it must not slow down as a player's past grows. Each part reads an
/// index of unfinished things only, but the last, which looks at a referee's latest 100 races.
pub(crate) fn unfinished(db: &Db, player: PlayerId) -> Result<Vec<GameId>> {
    let sql = format!(
        "SELECT game, {LAST_ACTIVE} AS active FROM seats INDEXED BY seats_playing
           JOIN games ON id = game WHERE player = ?1 AND playing
         UNION SELECT race, joined FROM racers INDEXED BY racers_waiting
           WHERE player = ?1 AND game IS NULL AND NOT sat_out AND NOT removed
         UNION SELECT race, joined FROM racers INDEXED BY racers_going_on
           WHERE player = ?1 AND goes_on
         UNION SELECT id, created FROM races INDEXED BY races_going_on
           WHERE owner = ?1 AND refereed AND round < rounds AND NOT cut_short
         UNION SELECT id, created FROM
           (SELECT id, created FROM races INDEXED BY races_refereed
            WHERE owner = ?1 AND refereed ORDER BY id DESC LIMIT 100) recent
           WHERE EXISTS (SELECT 1 FROM racers JOIN games g ON g.id = game
                         WHERE racers.race = recent.id AND outcome IS NULL)
         ORDER BY active DESC"
    );
    db.column(&sql, [player])
}

/// Whether a player has at least `count` unfinished games and races. It counts no further than it
/// must, since a login can bring along any number of games.
pub(crate) fn has_unfinished(db: &Db, player: PlayerId, count: u32) -> Result<bool> {
    let sql = "SELECT 1 FROM seats INDEXED BY seats_playing WHERE player = ?1 AND playing LIMIT 1 OFFSET ?2 - 1";
    Ok(db.has(sql, params![player, count])? || unfinished(db, player)?.len() >= count as usize)
}
