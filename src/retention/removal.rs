//! Removing many games and races beside a running server, for `admin delete` and `admin prune`.

use jiff::Timestamp;
use rusqlite::params;

use super::sql;
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::{GameId, PlayerId};
use crate::names::DELETED;

/// Each is worked out first, so that a host can be told what would go.
pub(crate) struct Removal {
    pub races: Vec<GameId>,
    pub games: Vec<GameId>,
}

impl Removal {
    /// The games and races that had no one in them but `player`, and people already deleted.
    pub(crate) fn of_player(db: &Db, player: PlayerId) -> Result<Self> {
        let anyone_else = |ids: &str| {
            format!(
                "EXISTS (SELECT 1 FROM players WHERE id IN ({ids}) AND id != ?1 AND name != ?2)"
            )
        };
        let others_in_race = anyone_else(
            "SELECT r.owner UNION SELECT player FROM racers WHERE race = r.id
             UNION SELECT player FROM games JOIN seats ON game = games.id WHERE race = r.id",
        );
        let races = format!(
            "SELECT id FROM races r WHERE NOT {others_in_race}
               AND id IN (SELECT race FROM racers WHERE player = ?1
                          UNION SELECT id FROM races WHERE owner = ?1)"
        );
        let others_in_game = anyone_else("SELECT player FROM seats WHERE game = g.id");
        let games = format!(
            "SELECT id FROM games g WHERE race IS NULL AND NOT {others_in_game}
               AND id IN (SELECT game FROM seats WHERE player = ?1)
             UNION ALL SELECT id FROM games WHERE race IN ({races})"
        );
        let ids = |sql| db.column(sql, params![player, DELETED]);
        Ok(Self { races: ids(&races)?, games: ids(&games)? })
    }

    /// What was over before `cutoff`, and how many such games stay because they hold a score or
    /// a mark. A race that is an assignment stays whole.
    /// Today's daily games stay too, or their players could have a second ranked attempt.
    pub(crate) fn of_old_games(db: &Db, cutoff: Timestamp) -> Result<(Self, usize)> {
        let races = "SELECT id FROM races WHERE began < ?1 AND (round >= rounds OR cut_short)
            AND NOT EXISTS (SELECT 1 FROM assignments WHERE race = races.id)
            AND NOT EXISTS (SELECT 1 FROM games WHERE race = races.id AND coalesce(ended, ?1) >= ?1)";
        let games = format!(
            "SELECT id, id IN (SELECT game FROM bests
                               UNION SELECT game FROM ratings WHERE game IS NOT NULL
                               UNION SELECT game FROM work WHERE game IS NOT NULL) AS is_kept
             FROM games WHERE ended < ?1 AND (race IS NULL OR race IN ({races}))
               AND day IS NOT date(?2 / 1000000, 'unixepoch')"
        );
        let cutoff = cutoff.as_microsecond();
        let old: Vec<(GameId, bool)> =
            db.all(&games, [cutoff, db.now()], |row| Ok((row.get("id")?, row.get("is_kept")?)))?;
        let games = Vec::from_iter(old.iter().filter(|(_, is_kept)| !is_kept).map(|&(id, _)| id));
        let kept = old.len() - games.len();
        Ok((Self { races: db.column(races, [cutoff])?, games }, kept))
    }

    /// The races go first and set their games free, so no race is ever seen with some missing.
    pub(crate) fn carry_out(&self, db: &Db) -> Result<()> {
        db.write_in_batches(&self.races, |&id| remove(db, id, sql::delete_race))?;
        db.write_in_batches(&self.games, |&id| remove(db, id, sql::delete_game))
    }
}

/// Deletes a game or a race, and each of its guests who then has nothing left.
fn remove(db: &Db, id: GameId, delete: fn(&Db, GameId) -> Result<()>) -> Result<()> {
    let players = sql::players_in(db, id)?;
    delete(db, id)?;
    players.into_iter().try_for_each(|player| identity::sql::guests::remove_if_empty(db, player))
}
