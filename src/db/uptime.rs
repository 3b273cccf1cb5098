//! How long servers have run on this database, by a clock that cannot be set.

use std::time::Duration;

use super::values::micros;
use super::{Db, Result};

/// Returns the total.
pub(crate) fn add_uptime(db: &Db, more: Duration) -> Result<i64> {
    let sql = "UPDATE uptime SET total = total + ?1 RETURNING total";
    db.value(sql, [micros(more)])?.ok_or(rusqlite::Error::QueryReturnedNoRows)
}
