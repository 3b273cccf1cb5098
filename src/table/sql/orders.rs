//! Pending orders. They are kept apart from the events, which anyone may be shown.

use rusqlite::params;

use crate::db::values::unreadable;
use crate::db::{Db, Result};
use crate::ids::GameId;
use crate::table::game::{AnyGame, Orders};

/// A seat has one row, so an order replaces the one before it, of this round or an earlier one.
pub(crate) fn put(db: &Db, game: GameId, seat: usize, round: u32, line: &str) -> Result<()> {
    let row = params![game, seat as u32, round, line];
    db.run("INSERT OR REPLACE INTO orders VALUES (?1, ?2, ?3, ?4)", row).map(drop)
}

/// Those of the round that `game` is in.
pub(crate) fn pending(db: &Db, id: GameId, game: &dyn AnyGame) -> Result<Orders> {
    let sql = "SELECT place, line FROM orders WHERE game = ?1 AND round = ?2";
    let orders = db.all(sql, params![id, game.round()], |row| {
        let seat = usize::from(row.get::<_, u8>("place")?);
        Ok((seat, game.read_order(seat, &row.get::<_, String>("line")?).map_err(unreadable)?))
    })?;
    Ok(orders.into_iter().collect())
}

pub(super) fn clear(db: &Db, game: GameId) -> Result<()> {
    db.run("DELETE FROM orders WHERE game = ?1", [game]).map(drop)
}
