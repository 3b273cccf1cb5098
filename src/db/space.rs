//! The room that deleted rows leave in the database's files.

use super::{Db, Result};

pub(crate) fn total_bytes(db: &Db) -> Result<u64> {
    bytes_of(db, "page_count")
}

/// What new rows will fill before the file grows.
pub(crate) fn free_bytes(db: &Db) -> Result<u64> {
    bytes_of(db, "freelist_count")
}

fn bytes_of(db: &Db, pages: &str) -> Result<u64> {
    let number = |pragma| db.pragma_query_value(None, pragma, |row| row.get::<_, u32>(0));
    Ok(u64::from(number(pages)?) * u64::from(number("page_size")?))
}

/// Writes every page afresh. A deleted row is zeroed, but copies of it can be left over from when
/// SQLite moved it between pages. No one else can write meanwhile.
pub(crate) fn rewrite(db: &Db) -> Result<()> {
    db.execute_batch("PRAGMA temp_store = FILE; VACUUM")
}

/// Empties the write-ahead log, which has old copies of pages. False if a reader kept it busy.
pub(crate) fn empty_the_log(db: &Db) -> Result<bool> {
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)).map(|busy: bool| !busy)
}
