//! Each player's games, as the store has them.

use std::collections::HashSet;
use std::ops::Range;

use protocol::{HistoryRow, Kind, UnfinishedRow};
use rusqlite::{Row, params};

use crate::db::values::{Parsed, date};
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::{GameId, PlayerId};
use crate::race::sql::OWN_OUTCOME;

/// Some `rows` of the games of `player` that `viewer` may know of, latest first.
pub(crate) fn history(
    db: &Db,
    player: PlayerId,
    viewer: PlayerId,
    rows: Range<u32>,
) -> Result<Vec<HistoryRow>> {
    // The page is picked from the indexes alone, so the rows before it cost little.
    let page = "SELECT game AS listed FROM seats own WHERE player = ?1 AND (?1 = ?2
                  OR NOT EXISTS (SELECT 1 FROM seats INDEXED BY seats_private
                                 WHERE game = own.game AND private)
                  OR EXISTS (SELECT 1 FROM seats INDEXED BY seats_by_player
                             WHERE player = ?2 AND game = own.game))
                ORDER BY game DESC LIMIT ?3 OFFSET ?4";
    // As in a race's standings, an idle racer does not get their party's place.
    let own_seat = "seats WHERE game = games.id AND player = ?1";
    let sql = format!(
        "SELECT games.id, kind, name, created, score, ranked, shared, race, began_private,
                EXISTS (SELECT 1 FROM seats WHERE game = games.id AND private) AS private,
                (SELECT iif({OWN_OUTCOME} = 'idle', 'idle', outcome) FROM {own_seat}) AS outcome,
                (SELECT iif(race NOT NULL AND was_idle, NULL, rank) FROM {own_seat}) AS rank
         FROM ({page}) JOIN games ON games.id = listed JOIN courses ON courses.id = course
         ORDER BY games.id DESC"
    );
    db.all(&sql, params![player, viewer, rows.end - rows.start, rows.start], |row| {
        let private: bool = row.get("private")?;
        // A game that began in private is shown as unranked once privacy is off, to explain why it
        // has no score.
        let was_private = !private && row.get("began_private")?;
        Ok(HistoryRow {
            game: row.get("id")?,
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            name: row.get("name")?,
            date: date(row, "created")?,
            outcome: row.get("outcome")?,
            score: row.get("score")?,
            ranked: row.get("ranked")? && !was_private,
            shared: row.get("shared")?,
            race: row.get("race")?,
            private,
            place: row.get("rank")?,
        })
    })
}

/// Some `rows` of what a player can go back to, latest first.
pub(crate) fn unfinished(
    db: &Db,
    player: PlayerId,
    rows: Range<u32>,
) -> Result<Vec<UnfinishedRow>> {
    let sql = "SELECT g.id, kind, name, race, shared,
                      shared AND NOT EXISTS (SELECT 1 FROM moves WHERE game = g.id) AS gathering
               FROM games g JOIN courses ON courses.id = course WHERE g.id = ?1
               UNION ALL SELECT r.id, kind, name, r.id, false, round = 0
               FROM races r JOIN courses ON courses.id = course WHERE r.id = ?1";
    let read = |row: &Row| {
        Ok(UnfinishedRow {
            game: row.get("id")?,
            kind: row.get::<_, Parsed<_>>("kind")?.0,
            name: row.get("name")?,
            race: row.get("race")?,
            shared: row.get("shared")?,
            gathering: row.get("gathering")?,
        })
    };
    let mut ids = identity::sql::unfinished(db, player)?;
    let mut seen = HashSet::new();
    ids.retain(|&id| seen.insert(id));
    let page = ids.into_iter().skip(rows.start as usize).take(rows.len());
    page.filter_map(|id| db.first(sql, [id], read).transpose()).collect()
}

/// The game of `player` that ended last, whenever it began.
pub(crate) fn latest_finished(
    db: &Db,
    player: PlayerId,
    kinds: impl IntoIterator<Item = Kind>,
) -> Result<Option<GameId>> {
    let sql = "SELECT ended, game FROM seats INDEXED BY seats_ended
               WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL ORDER BY ended DESC LIMIT 1";
    let mut latest: Option<(i64, GameId)> = None;
    for kind in kinds {
        let read = |row: &Row| Ok((row.get("ended")?, row.get("game")?));
        latest = latest.max(db.first(sql, params![player, kind.to_string()], read)?);
    }
    Ok(latest.map(|(_, game)| game))
}

/// The game that a player began last.
pub(crate) fn latest(db: &Db, player: PlayerId) -> Result<Option<GameId>> {
    db.value("SELECT game FROM seats WHERE player = ?1 ORDER BY game DESC LIMIT 1", [player])
}

/// Whether a player has a game of this kind that has begun, finished or not.
pub(crate) fn has_played(db: &Db, player: PlayerId, kind: Kind) -> Result<bool> {
    let sql = "SELECT 1 FROM seats INDEXED BY seats_ended
               WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL
               UNION ALL SELECT 1 FROM seats INDEXED BY seats_playing
               WHERE player = ?1 AND kind = ?2 AND playing
                 AND EXISTS (SELECT 1 FROM moves WHERE game = seats.game)";
    db.has(sql, params![player, kind.to_string()])
}
