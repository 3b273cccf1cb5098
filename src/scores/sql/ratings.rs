//! Each account's rating in a game against others.

use std::ops::Range;

use games::{Finish, Finishes};
use protocol::{Kind, SpreadRow};
use rusqlite::params;

use super::{MAX_SPREAD, score_row, spread_row};
use crate::db::{Db, Result};
use crate::ids::{GameId, PlayerId};
use crate::scores::rating::{self, FIRST_RATING, Player, Side};
use crate::scores::{RatingResult, ScorePage, ScoreRow};

/// A winner's earlier wins over the same player are looked for in so many of their games.
const RECENT_GAMES: u32 = 100;

/// What `score_row` reads. The rank is filled in from the spread.
const RATING: &str = "score, wins, game, scored, name AS player_name, account, 0 AS rank,
    NULL AS played_as";

/// With `games` in scope.
const IS_RATED: &str = "(ranked AND NOT began_private)";

/// A person's seat, as the game ends.
struct Seat {
    id: PlayerId,
    /// An account's only if it was one at the start, or a guest could sign in only when winning.
    player: Player,
    resigned: bool,
    private: bool,
}

/// Resigning is a loss. If no one wins, it is a loss to a computer of the table's level.
pub(super) fn enter(db: &Db, game: GameId, finishes: Finishes) -> Result<()> {
    let sql = format!("SELECT outcome = 'abandoned' FROM games WHERE id = ?1 AND {IS_RATED}");
    let Some(is_abandoned) = db.value::<bool>(&sql, [game])? else { return Ok(()) };
    let seats = seats(db, game)?;
    let finishes = Vec::from_iter(finishes.into_iter().flatten());
    let first = finishes.iter().position(|finish| finish.place == Some(1));
    let champion = first.and_then(|place| seats.get(place)).filter(|seat| !seat.resigned);

    let mut sides = Vec::new();
    for (place, &finish) in finishes.iter().enumerate() {
        sides.push(match (seats.get(place), champion) {
            (Some(seat), Some(champion)) => {
                let times_beaten = times_beaten(db, game, champion.id, seat.id)?;
                Side { finish, player: seat.player, times_beaten }
            }
            (Some(seat), None) => Side { finish, player: seat.player, times_beaten: 0 },
            (None, _) => computer(finish),
        });
    }
    for (place, (seat, side)) in seats.iter().zip(&sides).enumerate() {
        let has_won = first == Some(place) && !seat.resigned;
        let change = match (first, champion) {
            _ if !matches!(seat.player, Player::Account { .. }) => continue,
            // Going private keeps a win out of the scores, but is no way out of a loss.
            _ if has_won && seat.private => continue,
            _ if has_won && put_off(db, game, seat.id)?.is_some() => 0,
            _ if has_won => rating::gain(side, sides[..place].iter().chain(&sides[place + 1..])),
            (Some(first), Some(_)) => rating::loss(&sides[first], side),
            (None, _) if !seat.resigned && !is_abandoned => 0,
            _ => rating::loss(&computer(side.finish), side),
        };
        record(db, game, seat, change, has_won)?;
    }
    Ok(())
}

fn computer(finish: Finish) -> Side {
    Side { finish, player: Player::Computer, times_beaten: 0 }
}

fn seats(db: &Db, game: GameId) -> Result<Vec<Seat>> {
    let sql = "SELECT player, resigned, private, as_account AND account AS is_rated, score
               FROM seats JOIN players ON id = player LEFT JOIN ratings USING (player, kind)
               WHERE seats.game = ?1 ORDER BY place";
    db.all(sql, [game], |row| {
        let rating = row.get::<_, Option<u32>>("score")?.unwrap_or(FIRST_RATING);
        Ok(Seat {
            id: row.get("player")?,
            player: if row.get("is_rated")? { Player::Account { rating } } else { Player::Guest },
            resigned: row.get("resigned")?,
            private: row.get("private")?,
        })
    })
}

fn times_beaten(db: &Db, game: GameId, winner: PlayerId, loser: PlayerId) -> Result<u32> {
    let sql = "SELECT count(*) FROM
          (SELECT game, rank, rating_change FROM seats INDEXED BY seats_ended
           WHERE player = ?2 AND ended IS NOT NULL
             AND kind = (SELECT kind FROM seats WHERE game = ?1)
           ORDER BY ended DESC LIMIT ?4) won
        CROSS JOIN seats lost ON lost.game = won.game AND lost.player = ?3
        WHERE won.rank = 1 AND won.rating_change IS NOT NULL";
    Ok(db.value(sql, params![game, winner, loser, RECENT_GAMES])?.unwrap_or(0))
}

/// An earlier rated game that this player has left unfinished. While there is one, a win gains
/// nothing, or no one need ever finish a game that they are losing.
fn put_off(db: &Db, game: GameId, player: PlayerId) -> Result<Option<GameId>> {
    let sql = format!(
        "SELECT game FROM seats INDEXED BY seats_playing JOIN games ON id = game
         WHERE player = ?2 AND playing AND as_account AND game < ?1 AND {IS_RATED}
           AND kind = (SELECT kind FROM seats WHERE game = ?1)"
    );
    db.value(&sql, params![game, player])
}

/// A private game is never the one that a rating is listed with.
fn record(db: &Db, game: GameId, seat: &Seat, change: i32, has_won: bool) -> Result<()> {
    let counted = if seat.private {
        let sql = "UPDATE ratings SET score = score + ?3
                   WHERE player = ?2 AND kind = (SELECT kind FROM seats WHERE game = ?1)";
        db.run(sql, params![game, seat.id, change])?
    } else {
        let sql = "INSERT INTO ratings
              VALUES (?2, (SELECT kind FROM seats WHERE game = ?1), ?4 + ?3, ?5, ?1, ?6)
            ON CONFLICT DO UPDATE SET score = score + ?3, wins = wins + ?5, game = ?1, scored = ?6";
        db.run(sql, params![game, seat.id, change, FIRST_RATING, has_won, db.now()])?
    };
    let sql = "UPDATE seats SET rating_change = ?3 WHERE game = ?1 AND player = ?2 AND ?4";
    db.run(sql, params![game, seat.id, change, counted > 0]).map(drop)
}

/// What a finished game has done to a player's rating.
pub(crate) fn result(db: &Db, game: GameId, player: PlayerId) -> Result<RatingResult> {
    let sql = format!(
        "SELECT rating_change, ratings.score, rank IS 1 AS has_won,
                {IS_RATED} AND NOT private AS was_open, account
         FROM seats JOIN games ON games.id = seats.game JOIN players ON players.id = player
           LEFT JOIN ratings USING (player, kind) WHERE seats.game = ?1 AND player = ?2"
    );
    let result = db.first(&sql, params![game, player], |row| {
        Ok(match (row.get("rating_change")?, row.get("score")?) {
            (Some(0), Some(rating)) if row.get("has_won")? => {
                RatingResult::NoGain { rating, put_off: put_off(db, game, player)? }
            }
            (Some(change), Some(rating)) => RatingResult::Rated { rating, change },
            _ if !row.get::<_, bool>("was_open")? => RatingResult::Unranked,
            _ => RatingResult::AsGuest { is_account_now: row.get("account")? },
        })
    })?;
    Ok(result.unwrap_or(RatingResult::Unranked))
}

/// A guest has a row only for wins from before there were ratings. The account gets those wins.
pub(super) fn merge(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "INSERT INTO ratings SELECT ?2, kind, score, wins, game, scored FROM ratings
               WHERE player = ?1 ON CONFLICT DO UPDATE SET wins = wins + excluded.wins";
    db.run(sql, [guest, account])?;
    db.run("DELETE FROM ratings WHERE player = ?1", [guest]).map(drop)
}

pub(super) fn scores(db: &Db, kind: Kind, viewer: PlayerId, rows: Range<u32>) -> Result<ScorePage> {
    let kind = kind.to_string();
    let sql = "SELECT score, count(*) AS players FROM ratings WHERE kind = ?1 GROUP BY score ORDER BY score DESC";
    let mut spread: Vec<SpreadRow> = db.all(sql, [&kind], spread_row)?;
    let ranked_row = |row: &rusqlite::Row| {
        let wins = row.get("wins")?;
        let row = score_row(db, row)?;
        let rank = spread.partition_point(|reached| reached.score >= row.score) as u32;
        Ok(ScoreRow { rank, wins, ..row })
    };
    let sql = format!(
        "SELECT {RATING}
         FROM (SELECT player AS listed FROM ratings WHERE kind = ?3
                            ORDER BY score DESC, scored, player LIMIT ?1 OFFSET ?2)
         CROSS JOIN ratings ON player = listed AND kind = ?3 JOIN players ON id = player
         ORDER BY score DESC, scored, player"
    );
    let rows = db.all(&sql, params![rows.end - rows.start, rows.start, kind], ranked_row)?;
    let sql = format!(
        "SELECT {RATING} FROM ratings JOIN players ON id = player WHERE player = ?1 AND kind = ?2"
    );
    let own = db.first(&sql, params![viewer, kind], ranked_row)?;
    spread.truncate(MAX_SPREAD as usize);
    Ok(ScorePage { spread, rows, own, unranked: 0 })
}
