//! Each account's rating in a game against others.

use std::ops::Range;

use games::Finishes;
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

/// It is entered at once, since the others may never finish the game.
pub(super) fn enter_resignation(db: &Db, game: GameId, place: usize) -> Result<()> {
    if let Some(seat) = seats(db, game)?.get(place)
        && let Player::Account { rating } = seat.player
    {
        record(db, game, seat, rating::resignation(rating), false)?;
    }
    Ok(())
}

pub(super) fn enter(db: &Db, game: GameId, finishes: Finishes) -> Result<()> {
    let seats = seats(db, game)?;
    // The people's parties come first, in the order of their seats, and then the computers'.
    let finishes = Vec::from_iter(finishes.into_iter().flatten());
    let winner = finishes.iter().position(|finish| finish.place == Some(1));
    let winning_seat = winner.and_then(|index| seats.get(index)).filter(|seat| !seat.resigned);
    let mut sides = Vec::new();
    for (index, &finish) in finishes.iter().enumerate() {
        let mut side = Side { finish, player: Player::Computer, times_beaten: 0 };
        // A party that wins after its player has resigned is the computer's.
        if let Some(seat) = seats.get(index)
            && !(seat.resigned && winner == Some(index))
        {
            side.player = seat.player;
            if let Some(winning_seat) = winning_seat {
                side.times_beaten = times_beaten(db, game, winning_seat.id, seat.id)?;
            }
        }
        sides.push(side);
    }
    let is_abandoned =
        db.has("SELECT 1 FROM games WHERE id = ?1 AND outcome = 'abandoned'", [game])?;
    let changes = rating::changes(&sides, winner, is_abandoned);
    for (index, (seat, change)) in seats.iter().zip(changes).enumerate() {
        let has_won = winner == Some(index);
        // Going private keeps a win out of the scores, but is no way out of a loss.
        if seat.player == Player::Guest || seat.resigned || (has_won && seat.private) {
            continue;
        }
        let is_withheld = has_won && other_unfinished(db, game, seat.id)?.is_some();
        record(db, game, seat, if is_withheld { 0 } else { change }, has_won)?;
    }
    Ok(())
}

/// Empty if the game is not rated.
fn seats(db: &Db, game: GameId) -> Result<Vec<Seat>> {
    let sql = format!(
        "SELECT player, resigned, private, as_account AND account AS is_rated, ratings.score
         FROM seats JOIN games ON games.id = seats.game JOIN players ON players.id = player
           LEFT JOIN ratings USING (player, kind)
         WHERE seats.game = ?1 AND {IS_RATED} ORDER BY place"
    );
    db.all(&sql, [game], |row| {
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

/// Another rated game that this player has left unfinished. While there is one, a win gains
/// nothing, or no one need ever finish a game that they are losing.
fn other_unfinished(db: &Db, game: GameId, player: PlayerId) -> Result<Option<GameId>> {
    let sql = format!(
        "SELECT game FROM seats INDEXED BY seats_playing JOIN games ON id = game
         WHERE player = ?2 AND playing AND as_account AND game != ?1 AND {IS_RATED}
           AND kind = (SELECT kind FROM seats WHERE game = ?1)"
    );
    db.value(&sql, params![game, player])
}

/// A private game is never the one that a rating is listed with. With no other, it is not listed.
fn record(db: &Db, game: GameId, seat: &Seat, change: i32, has_won: bool) -> Result<()> {
    let sql = "INSERT INTO ratings
          VALUES (?2, (SELECT kind FROM seats WHERE game = ?1), ?4 + ?3, ?5, iif(?7, NULL, ?1), ?6)
        ON CONFLICT DO UPDATE SET score = score + ?3, wins = wins + ?5,
          game = iif(?7, game, ?1), scored = iif(?7, scored, ?6)";
    db.run(sql, params![game, seat.id, change, FIRST_RATING, has_won, db.now(), seat.private])?;
    let sql = "UPDATE seats SET rating_change = ?3 WHERE game = ?1 AND player = ?2";
    db.run(sql, params![game, seat.id, change]).map(drop)
}

/// What a finished game has done to a player's rating.
pub(crate) fn result(db: &Db, game: GameId, player: PlayerId) -> Result<RatingResult> {
    let sql = format!(
        "SELECT rating_change, ratings.score, rank IS 1 AS has_won,
                {IS_RATED} AND NOT private AS was_open, account
         FROM seats JOIN games ON games.id = seats.game JOIN players ON players.id = player
           LEFT JOIN ratings USING (player, kind) WHERE seats.game = ?1 AND player = ?2"
    );
    db.first(&sql, params![game, player], |row| {
        Ok(match (row.get("rating_change")?, row.get("score")?) {
            (Some(0), Some(rating)) if row.get("has_won")? => {
                RatingResult::NoGain { rating, unfinished: other_unfinished(db, game, player)? }
            }
            (Some(change), Some(rating)) => RatingResult::Rated { rating, change },
            _ if !row.get::<_, bool>("was_open")? => RatingResult::Unranked,
            _ => RatingResult::AsGuest { is_account_now: row.get("account")? },
        })
    })?
    .ok_or(rusqlite::Error::QueryReturnedNoRows)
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
    let sql = "SELECT score, count(*) AS players FROM ratings WHERE kind = ?1 AND game NOT NULL
               GROUP BY score ORDER BY score DESC";
    let mut spread: Vec<SpreadRow> = db.all(sql, [&kind], spread_row)?;
    let ranked_row = |row: &rusqlite::Row| {
        let wins = row.get("wins")?;
        let row = score_row(db, row)?;
        let rank = spread.partition_point(|reached| reached.score >= row.score) as u32;
        Ok(ScoreRow { rank, wins, ..row })
    };
    let sql = format!(
        "SELECT {RATING}
         FROM (SELECT player AS listed FROM ratings WHERE kind = ?3 AND game NOT NULL
                            ORDER BY score DESC, scored, player LIMIT ?1 OFFSET ?2)
         CROSS JOIN ratings ON player = listed AND kind = ?3 JOIN players ON id = player
         ORDER BY score DESC, scored, player"
    );
    let rows = db.all(&sql, params![rows.end - rows.start, rows.start, kind], ranked_row)?;
    let sql = format!(
        "SELECT {RATING} FROM ratings JOIN players ON id = player
         WHERE player = ?1 AND kind = ?2 AND game NOT NULL"
    );
    let own = db.first(&sql, params![viewer, kind], ranked_row)?;
    spread.truncate(MAX_SPREAD as usize);
    Ok(ScorePage { spread, rows, own, unranked: 0 })
}
