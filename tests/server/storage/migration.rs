//! From format version 1 to today's, whatever state the folder is in.

use std::fs;
use std::io::BufRead;
use std::path::Path;
use std::process::Stdio;

use rusqlite::Connection;
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::json;
use tempfile::TempDir;

use super::{DATABASE, RECENT_WRITES, column, complaint, exported, printed};
use crate::accounts::logged_in;
use crate::harness::{ChildExt, CommandExt, isolated};
use crate::harness::{GAME01, Server, Setup, assert_has, questline};
use crate::records::scores;

const VERSION1: &[u8] = include_bytes!("../../data/version1.db");

fn version1_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("questline-data")).unwrap();
    fs::write(folder.path().join(DATABASE), VERSION1).unwrap();
    folder
}

/// A server on a version 1 folder that a crash has left with `sql` in its write-ahead log alone.
fn after_a_crash_with(sql: &str) -> Server {
    let folder = version1_folder();
    let db = Connection::open(folder.path().join(DATABASE)).unwrap();
    db.execute_batch(&format!("PRAGMA journal_mode = WAL; {sql}")).unwrap();
    let read = |file| fs::read(folder.path().join(file)).unwrap();
    Setup::new().file(DATABASE, read(DATABASE)).file(RECENT_WRITES, read(RECENT_WRITES)).start()
}

/// Every row of version 1's tables, in its columns but `started`, which is now `round > 0`, and
/// `rules`, which was always 1. A seat's `folk` is now its `role`, which a hobbit lacks.
fn contents(database: &Path) -> Vec<String> {
    let (original, db) = (version1_folder(), Connection::open(database).unwrap());
    let original = Connection::open(original.path().join(DATABASE)).unwrap();
    let strings = |db: &Connection, sql: &str| -> Vec<String> {
        db.prepare(sql)
            .unwrap()
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    };
    let queries = "SELECT 'SELECT ' || group_concat('quote(' || c.name || ')', ' || ') || ' FROM ' || t.name || ' ORDER BY 1'
                   FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name NOT IN ('started', 'rules') GROUP BY t.name";
    let has_roles = db.prepare("SELECT role FROM seats").is_ok();
    let folk = if has_roles { "coalesce(role, 'hobbit')" } else { "folk" };
    strings(&original, queries)
        .iter()
        .flat_map(|query| strings(&db, &query.replace("folk", folk)))
        .collect()
}

#[test]
fn what_a_crash_left_in_the_log_is_migrated_too() {
    let server =
        after_a_crash_with(r#"INSERT INTO moves VALUES (12, 2, 0, 0, '[{"event":"restarted"}]')"#);
    assert_eq!(exported(&server, 12).last().unwrap()["seq"], 2);
    server.account("Bob");
    assert_eq!(scores(&mut server.bot(), "game01")[2], json!([2, "bob", 5]));
}

#[test]
fn a_race_that_was_stuck_is_mended() {
    // ada's place has no game, and the one that was made for her belongs to the guest she was.
    let server = after_a_crash_with(
        "UPDATE racers SET game = NULL WHERE game = 8; UPDATE seats SET player = 4 WHERE game = 8",
    );
    let mut ada = logged_in(&server, "ada");
    ada.does_all(["resume 8", GAME01[1], GAME01[2]]);
    let race = ada.does("standings").info("race").clone();
    assert_eq!((&race["over"], column(&race["standings"], "rank")), (&json!(true), json!([1, 2])));
}

#[test_with::executable("strace")]
#[test]
fn a_migration_that_is_killed_at_any_write_loses_nothing() {
    let whole = contents(&version1_folder().path().join(DATABASE));
    assert!(whole.len() > 200);
    for write in (1..).step_by(5) {
        let folder = version1_folder();
        let mut strace = isolated("strace");
        strace.args([
            "-o",
            "/dev/null",
            "-e",
            &format!("inject=pwrite64:signal=KILL:when={write}"),
        ]);
        strace
            .args([env!("CARGO_BIN_EXE_questline"), "--listen", "127.0.0.1:0"])
            .current_dir(&folder);
        std::os::unix::process::CommandExt::process_group(&mut strace, 0);
        let mut first = strace.stdout(Stdio::piped()).spawn().unwrap();
        let has_started = first.take_stdout().lines().next().is_some();
        let _ = kill_process_group(Pid::from_child(&first), Signal::KILL);
        first.wait_in_time();

        let files = fs::read_dir(folder.path().join("questline-data")).unwrap().map(Result::unwrap);
        let copy = |setup: Setup, file: fs::DirEntry| {
            setup.file(
                &format!("questline-data/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            )
        };
        let mut server = files.fold(Setup::new(), copy).start();
        assert!(server.stop(Signal::TERM).success());
        assert!(contents(&server.path(DATABASE)) == whole, "killed at write {write}");
        if has_started {
            return assert!(write > 10, "the migration was never interrupted");
        }
    }
}

#[test]
fn admin_backs_up_a_version_1_database_and_leaves_the_upgrade_to_the_server() {
    let folder = version1_folder();
    let admin =
        |task| questline(folder.path()).arg("admin").args::<[_; 2], &str>(task).run_in_time();
    printed(admin(["backup", "copy.db"]));
    assert_has(&complaint(admin(["password", "ada"])), "Start this release's server on it once");
    for file in [DATABASE, "copy.db"] {
        let db = Connection::open(folder.path().join(file)).unwrap();
        assert_eq!(db.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0)), Ok(1));
    }
}

#[test]
fn a_past_guest_is_still_found_by_a_name_whose_likeness_has_changed() {
    let server = after_a_crash_with(
        "UPDATE players SET name = 'Arnie', small = 'arnie', capital = 'arnle' WHERE name = 'bob'",
    );
    assert_eq!(server.bot().does("history arnie").info("history")["player"], "Arnie");
    server.bot().is_refused("history amie", "not_found");
}
