//! What each player last played with others, and what was opened to play it again.

use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};

/// The latest race or shared game that a player has been through, among their last 200 games.
pub(crate) fn latest_together(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    let sql = "SELECT coalesce(race, id), coalesce(ended, created) FROM games JOIN
                 (SELECT game, resigned FROM seats INDEXED BY seats_by_player
                  WHERE player = ?1 ORDER BY game DESC LIMIT 200) ON id = game
                 WHERE race IS NOT NULL OR (shared AND (ended IS NOT NULL OR resigned))
               UNION ALL SELECT id, began FROM
                 (SELECT id, began FROM races INDEXED BY races_refereed
                  WHERE owner = ?1 AND refereed ORDER BY id DESC LIMIT 100)
                 WHERE began IS NOT NULL
               ORDER BY 2 DESC, 1 DESC LIMIT 1";
    db.value(sql, [player])
}

/// It may have begun since, or have been called off.
pub(crate) fn rematch_of(db: &Db, earlier: GameId) -> Result<Option<GameId>> {
    db.value("SELECT later FROM rematches WHERE earlier = ?1", [earlier])
}

pub(crate) fn set_rematch(db: &Db, earlier: GameId, later: GameId) -> Result<()> {
    db.run("REPLACE INTO rematches VALUES (?1, ?2)", [earlier, later]).map(drop)
}
