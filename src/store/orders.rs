//! The pending orders of Rivals. They are kept apart from the events, which anyone may be shown.

use rusqlite::params;
use rusqlite::types::FromSqlError;

use super::values::unreadable;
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
    let orders = db.all(sql, params![id, game.round()], |row| {
        let place: u8 = row.get("place")?;
        let party = PartyId::of_seat(place.into()).ok_or(FromSqlError::OutOfRange(place.into()))?;
        let order = game.read(party, &row.get::<_, String>("line")?).map_err(unreadable)?;
        Ok((party, order))
    })?;
    Ok(orders.into_iter().collect())
}

pub(super) fn clear(db: &Db, game: GameId) -> Result<()> {
    db.run("DELETE FROM orders WHERE game = ?1", [game]).map(drop)
}
