//! The running score of friends who play one rematch after another.

use protocol::Wins;
use rusqlite::params;

use crate::db::{Db, Result};
use crate::identity;
use crate::ids::{GameId, PlayerId};

/// The score covers at most so many games.
const MAX_GAMES: u32 = 100;

pub(crate) struct Tally {
    pub games: u32,
    pub wins: Vec<Wins>,
}

/// Over `game` and those that it is the rematch of, as far as `viewer` may know of them.
pub(crate) fn up_to(db: &Db, game: GameId, viewer: PlayerId) -> Result<Tally> {
    let sql = "WITH RECURSIVE chain (id) AS
                 (SELECT ?1 UNION SELECT earlier FROM rematches JOIN chain ON later = id LIMIT ?3),
               played AS (SELECT id FROM chain JOIN games USING (id) WHERE outcome IS NOT NULL
                 AND (NOT EXISTS (SELECT 1 FROM seats WHERE game = id AND private)
                      OR EXISTS (SELECT 1 FROM seats WHERE game = id AND player = ?2)))
               SELECT name AS player_name, account, played_as, (SELECT count(*) FROM played) AS games,
                 (SELECT count(*) FROM played JOIN seats won ON won.game = played.id
                  WHERE won.player = seats.player AND won.rank = 1) AS wins
               FROM seats JOIN players ON players.id = player
               WHERE game = ?1 ORDER BY wins DESC, place";
    let mut games = 0;
    let wins = db.all(sql, params![game, viewer, MAX_GAMES], |row| {
        games = row.get("games")?;
        let (player, _) = identity::sql::name_on_result(db, row)?;
        Ok(Wins { player: player.to_string(), wins: row.get("wins")? })
    })?;
    Ok(Tally { games, wins })
}
