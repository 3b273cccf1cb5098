//! Finds the games and races that have been abandoned, and deletes them.
//!
//! Only time for which a server has really run counts, so no setting of the date deletes anything.
//! A sweep notes each game's latest activity. One that a much later sweep finds unchanged has expired.

use std::time::Duration;

use rusqlite::params;

use crate::db::values::micros;
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};
use crate::{race, table};

/// Games looked at in one write, which players' moves may have to wait behind.
const PAGE: u32 = 200;

/// An unfinished game or a race that has rounds to come. It expires if no account is in it.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub id: GameId,
    pub is_race: bool,
}

/// The next page of what may expire, each with the player that it is listed under, or 0 for none.
pub(crate) fn candidates(
    db: &Db,
    after: Option<(PlayerId, Candidate)>,
) -> Result<Vec<(PlayerId, Candidate)>> {
    let sql = "SELECT player, game, is_race FROM (
                 SELECT player, game, 0 AS is_race FROM seats INDEXED BY seats_playing WHERE playing
                 UNION ALL SELECT owner, id, 1 FROM races INDEXED BY races_going_on
                   WHERE round < rounds AND NOT cut_short
                 UNION ALL SELECT 0, id, 0 FROM games INDEXED BY crowds_going_on
                   WHERE crowd IS NOT NULL AND outcome IS NULL)
               WHERE (player, game) > (?1, ?2) ORDER BY player, game LIMIT ?3";
    let (player, id) = after.map_or((0, 0), |(player, last)| (player.0, last.id.0));
    db.all(sql, params![player, id, PAGE], |row| {
        Ok((row.get("player")?, Candidate { id: row.get("game")?, is_race: row.get("is_race")? }))
    })
}

/// Notes a candidate's latest activity, and returns whether it has expired: whether that is longer
/// ago than `kept_for`, and than any of its guests was promised when they got their code.
pub(crate) fn note_and_check_expiry(
    db: &Db,
    candidate: Candidate,
    uptime: i64,
    kept_for: Duration,
) -> Result<bool> {
    let (table, activity, players) = if candidate.is_race {
        (
            "races",
            // It changes when someone joins, a round begins, or a game ends.
            "SELECT (SELECT coalesce(max(joined), 0) FROM racers WHERE race = ?1)
                  + (SELECT round FROM races WHERE id = ?1)
                  + (SELECT count(*) FROM games WHERE race = ?1 AND outcome IS NOT NULL)",
            "SELECT owner FROM races WHERE id = ?1
             UNION SELECT player FROM racers WHERE race = ?1 AND NOT removed",
        )
    } else {
        (
            "games",
            "SELECT coalesce(max(seq), 0) FROM moves WHERE game = ?1",
            "SELECT player FROM seats WHERE game = ?1 AND ended IS NULL",
        )
    };
    let sql = format!("SELECT iif(account, NULL, promised) FROM players WHERE id IN ({players})");
    // A crowd's quest has no one in it, and so no promise.
    let mut promised = 0;
    for promise in db.column::<Option<i64>>(&sql, [candidate.id])? {
        // An account has no promise either: what it is in never expires.
        let Some(promise) = promise else { return Ok(false) };
        promised = promised.max(promise);
    }
    let sql = format!(
        "UPDATE {table} SET idle_after = ({activity}), idle_since = ?2
         WHERE id = ?1 AND idle_after IS NOT ({activity})"
    );
    db.run(&sql, params![candidate.id, uptime])?;
    let since =
        db.value(&format!("SELECT idle_since FROM {table} WHERE id = ?1"), [candidate.id])?;
    Ok(since.is_some_and(|since: i64| uptime - since > promised.max(micros(kept_for))))
}

/// Everyone who has a part in a game or a race.
pub(crate) fn players_in(db: &Db, id: GameId) -> Result<Vec<PlayerId>> {
    let sql = "SELECT player FROM seats WHERE game = ?1 UNION SELECT owner FROM races WHERE id = ?1
               UNION SELECT player FROM racers WHERE race = ?1";
    db.column(sql, [id])
}

/// The crowds' quests that no one has voted in, and that began more than `age` ago.
pub(crate) fn unvoted(db: &Db, age: Duration) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games INDEXED BY crowds_unvoted
               WHERE crowd IS NOT NULL AND NOT voted AND created < ?1";
    db.column(sql, [db.now().saturating_sub(micros(age))])
}

/// Returns whether it did. Someone may have voted since it was listed.
pub(crate) fn remove_if_unvoted(db: &Db, game: GameId) -> Result<bool> {
    let is_unvoted = db.has("SELECT 1 FROM games WHERE id = ?1 AND NOT voted", [game])?;
    if is_unvoted {
        delete_game(db, game)?;
    }
    Ok(is_unvoted)
}

pub(super) fn delete_game(db: &Db, game: GameId) -> Result<()> {
    forget_rematch(db, game)?;
    table::sql::delete(db, game)
}

pub(super) fn delete_race(db: &Db, race: GameId) -> Result<()> {
    forget_rematch(db, race)?;
    race::sql::delete(db, race)
}

fn forget_rematch(db: &Db, earlier: GameId) -> Result<()> {
    db.run("DELETE FROM rematches WHERE earlier = ?1", [earlier]).map(drop)
}
