//! Checks of the database file, for damage that no client would see yet.

use rusqlite::{Connection, OpenFlags};

use crate::harness::Server;
use crate::storage::DATABASE;

/// Each is a table, a column of it, and the table whose ids that holds. The schema declares no
/// foreign keys, so SQLite's own check of them would pass any file.
const REFERENCES: [(&str, &str, &str); 22] = [
    ("assignments", "class", "classes"),
    ("assignments", "course", "courses"),
    ("bests", "course", "courses"),
    ("bests", "game", "games"),
    ("bests", "player", "players"),
    ("class_rows", "class", "classes"),
    ("class_rows", "player", "players"),
    ("games", "course", "courses"),
    ("games", "race", "races"),
    ("moves", "game", "games"),
    ("orders", "game", "games"),
    ("racers", "game", "games"),
    ("racers", "player", "players"),
    ("racers", "race", "races"),
    ("races", "course", "courses"),
    ("races", "owner", "players"),
    ("seats", "game", "games"),
    ("seats", "player", "players"),
    ("tokens", "player", "players"),
    ("work", "assignment", "assignments"),
    ("work", "game", "games"),
    ("work", "player", "players"),
];

pub(super) fn check(server: &Server) {
    let db = Connection::open_with_flags(server.path(DATABASE), OpenFlags::SQLITE_OPEN_READ_ONLY)
        .unwrap();
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    for (table, column, parent) in REFERENCES {
        let sql = format!(
            "SELECT count(*) FROM {table} WHERE {column} IS NOT NULL AND {column} NOT IN (SELECT id FROM {parent})"
        );
        assert_eq!(db.query_row(&sql, [], |row| row.get(0)), Ok(0), "{sql}");
    }
}
