//! The pending orders of Rivals. They are kept apart from the events, which anyone may be shown.

use rusqlite::params;

use super::{Db, Result};
use crate::games::rivals::{Order, Orders, PartyId, Rivals};
use crate::model::GameId;

/// A seat has one row, so an order replaces the one before it, of this round or an earlier one.
pub(crate) fn put(db: &Db, game: GameId, party: PartyId, round: u32, order: Order) -> Result<()> {
    let row = params![game, party.seat() as u32, round, order.to_string()];
    db.run("INSERT OR REPLACE INTO orders VALUES (?1, ?2, ?3, ?4)", row).map(drop)
}

/// Those of the round that `game` is in.
pub(crate) fn pending(db: &Db, id: GameId, game: &Rivals) -> Result<Orders> {
    let sql = "SELECT place, line FROM orders WHERE game = ?1 AND round = ?2";
    let lines = db.all(sql, params![id, game.round()], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let read = |(place, line): (u8, String)| {
        let party = PartyId::of_seat(place.into())?;
        Some((party, game.read(party, &line).ok()?))
    };
    Ok(lines.into_iter().filter_map(read).collect())
}

pub(super) fn clear(db: &Db, game: GameId) -> Result<()> {
    db.run("DELETE FROM orders WHERE game = ?1", [game]).map(drop)
}
