//! The scores in the database.

pub(crate) mod dailies;
pub(crate) mod ladder;
pub(crate) mod ratings;
pub(crate) mod tally;

use std::ops::Range;

use games::Course;
use protocol::{Kind, SpreadRow};
use rusqlite::{Row, params};

use super::{ScorePage, ScoreRow, ScoreTable};
use crate::db::values::date;
use crate::db::{Db, Result};
use crate::identity;
use crate::ids::{GameId, PlayerId};
use crate::table::{self, Verdict};

pub(crate) use dailies::Daily;

/// A spread has only the best of so many different scores.
const MAX_SPREAD: u32 = 100;

/// Whether a seat's result counts, with `games` and `seats` in scope. A player who goes private
/// keeps their own name out of the scores, and no one else's.
const COUNTS: &str = "(ranked AND NOT began_private AND NOT private AND NOT resigned)";

/// Enters a result that is due, once the game's own row has it.
pub(crate) fn enter(db: &Db, game: GameId, verdict: Verdict) -> Result<()> {
    if let Some(place) = verdict.resigner {
        ratings::enter_resignation(db, game, place)?;
    }
    if !verdict.is_final {
        return Ok(());
    }
    if verdict.finishes.iter().any(Option::is_some) {
        return ratings::enter(db, game, verdict.finishes);
    }
    // A daily's entry is a first attempt, so nothing replaces it.
    let sql = format!(
        "INSERT INTO bests SELECT course, games.day IS NOT NULL, player, score, id, scored
           FROM games JOIN seats ON game = id WHERE id = ?1 AND score IS NOT NULL AND {COUNTS}
         ON CONFLICT DO UPDATE SET score = excluded.score, game = excluded.game, scored = excluded.scored
           WHERE excluded.score < score AND NOT daily"
    );
    db.run(&sql, [game]).map(drop)
}

/// A finished game's score, and whether it counted for `player`.
pub(crate) fn result_of(
    db: &Db,
    game: GameId,
    player: PlayerId,
) -> Result<Option<(Option<u32>, bool)>> {
    let sql = format!(
        "SELECT score, {COUNTS} AS counts FROM games JOIN seats ON game = id WHERE id = ?1 AND player = ?2"
    );
    db.first(&sql, params![game, player], |row| Ok((row.get("score")?, row.get("counts")?)))
}

pub(crate) fn is_private(db: &Db, game: GameId) -> Result<bool> {
    db.has("SELECT 1 FROM seats WHERE game = ?1 AND private", [game])
}

/// Whether an unfinished game has a result in the scores already, as a daily can.
pub(crate) fn holds_a_score(db: &Db, game: GameId) -> Result<bool> {
    db.has("SELECT 1 FROM seats JOIN bests USING (player, game) WHERE seats.game = ?1", [game])
}

/// Some `rows` of a table, as `viewer` is shown them.
pub(super) fn scores(
    db: &Db,
    table: &ScoreTable,
    viewer: PlayerId,
    rows: Range<u32>,
) -> Result<ScorePage> {
    match *table {
        ScoreTable::Course { ref course, is_daily } => bests(db, course, is_daily, viewer, rows),
        ScoreTable::Ratings(kind) => ratings::scores(db, kind, viewer, rows),
    }
}

fn bests(
    db: &Db,
    on: &Course,
    is_daily: bool,
    viewer: PlayerId,
    rows: Range<u32>,
) -> Result<ScorePage> {
    let Some(course) = table::sql::courses::find(db, on)? else { return Ok(ScorePage::default()) };
    let sql = "SELECT score, players FROM spreads WHERE course = ?1 AND daily = ?2 ORDER BY score LIMIT ?3";
    let spread = db.all(sql, params![course, is_daily, MAX_SPREAD], spread_row)?;
    // The page is picked from the index alone, so the rows before it cost little.
    let sql = format!(
        "SELECT {BEST} FROM (SELECT player AS listed FROM bests WHERE course = ?1 AND daily = ?2
                             ORDER BY score, scored, player LIMIT ?3 OFFSET ?4)
         CROSS JOIN bests ON player = listed AND course = ?1 AND daily = ?2 JOIN players ON id = player
         ORDER BY score, scored, player"
    );
    let page = params![course, is_daily, rows.end - rows.start, rows.start];
    Ok(ScorePage {
        spread,
        rows: db.all(&sql, page, |row| score_row(db, row))?,
        own: own_row(db, on, is_daily, viewer)?,
        unranked: count_unranked(db, on.kind(), course, is_daily, viewer)?,
    })
}

/// What [`score_row`] reads, from `bests` and `players`.
const BEST: &str = "score, game, scored, name AS player_name, account,
    (SELECT played_as FROM seats WHERE game = bests.game AND player = bests.player) AS played_as,
    (SELECT count(*) FROM spreads s
     WHERE s.course = bests.course AND s.daily = bests.daily AND s.score <= bests.score) AS rank";

pub(crate) fn own_row(
    db: &Db,
    course: &Course,
    is_daily: bool,
    player: PlayerId,
) -> Result<Option<ScoreRow>> {
    let sql = format!(
        "SELECT {BEST} FROM bests JOIN players ON id = player
         WHERE player = ?1 AND course = (SELECT id FROM courses WHERE digest = ?2) AND daily = ?3"
    );
    db.first(&sql, params![player, course.digest, is_daily], |row| score_row(db, row))
}

fn score_row(db: &Db, row: &Row) -> Result<ScoreRow> {
    let (player, name_owner) = identity::sql::name_on_result(db, row)?;
    Ok(ScoreRow {
        rank: row.get("rank")?,
        player,
        name_owner,
        score: row.get("score")?,
        wins: None,
        game: row.get("game")?,
        date: date(row, "scored")?,
    })
}

fn spread_row(row: &Row) -> Result<SpreadRow> {
    Ok(SpreadRow { score: row.get("score")?, players: row.get("players")? })
}

/// How many of a player's last 100 games of its kind had a result on this course that did not count.
fn count_unranked(
    db: &Db,
    kind: Kind,
    course: i64,
    is_daily: bool,
    player: PlayerId,
) -> Result<u32> {
    let sql = format!(
        "SELECT count(*) FROM (SELECT game, private, resigned FROM seats INDEXED BY seats_ended
           WHERE player = ?1 AND kind = ?2 AND ended IS NOT NULL ORDER BY ended DESC LIMIT 100)
         JOIN games ON id = game
         WHERE course = ?3 AND (day IS NOT NULL) = ?4 AND score IS NOT NULL AND NOT resigned AND NOT {COUNTS}"
    );
    let kind = kind.to_string();
    Ok(db.value(&sql, params![player, kind, course, is_daily])?.unwrap_or(0))
}

/// Gives a guest's scores to an account, which keeps the better of the two on each course. At a
/// daily that the account has tried, its own attempt stands, and the guest's becomes unranked.
pub(crate) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let second_attempts =
        "SELECT game FROM seats g INDEXED BY seats_daily WHERE player = ?1 AND day IS NOT NULL
        AND EXISTS (SELECT 1 FROM seats INDEXED BY seats_daily
                    WHERE player = ?2 AND day = g.day AND kind = g.kind)";
    for sql in [
        &format!("UPDATE games SET ranked = 0 WHERE id IN ({second_attempts})"),
        &format!("DELETE FROM bests WHERE player = ?1 AND daily AND game IN ({second_attempts})"),
        "DELETE FROM bests WHERE player = ?2 AND NOT daily AND (score, scored) >
           (SELECT score, scored FROM bests b WHERE b.player = ?1 AND b.course = bests.course AND NOT b.daily)",
        "UPDATE OR IGNORE bests SET player = ?2 WHERE player = ?1",
    ] {
        db.run(sql, [guest, account])?;
    }
    db.run("DELETE FROM bests WHERE player = ?1", [guest])?;
    ratings::merge(db, guest, account)
}
