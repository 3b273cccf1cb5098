//! Data folders that a server must not use, and must leave as it found them.

use std::fs;
use std::io::BufRead;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::process::Stdio;

use rustix::process::Signal;

use super::{DATABASE, RECENT_WRITES, complaint, edit_database, printed};
use crate::harness::ChildExt;
use crate::harness::{GAME01, Server, Setup, assert_has, questline};

const PAGE: usize = 4_096;

fn stopped_after_play(signal: Signal) -> Server {
    let mut server = Server::start();
    server.bot().does_all(["zero game01", GAME01[0], "leave"]);
    server.stop(signal);
    server
}

/// Why another server would not start in this one's folder.
#[track_caller]
fn refusal(server: &Server) -> String {
    let files =
        || [DATABASE, RECENT_WRITES].map(|file| fs::read(server.path(file)).unwrap_or_default());
    let before = files();
    let mut command = questline(&server.path(""));
    command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut second = command.spawn().unwrap();
    if second.take_stdout().lines().next().is_some() {
        second.kill().unwrap();
    }
    let said = complaint(second.output_in_time());
    assert!(files() == before, "the files changed, though it said: {said}");
    said
}

#[test]
fn a_second_server_is_refused_and_the_first_plays_on() {
    let server = Server::start();
    let mut player = server.bot();
    player.does("zero game01");
    assert_has(&refusal(&server), "already using the data folder questline-data");
    player.does_all(GAME01);
    assert_eq!(player.scene["outcome"], "won");
}

#[test]
fn a_newer_database_is_refused_by_the_server_and_by_admin() {
    let server = stopped_after_play(Signal::TERM);
    edit_database(&server, "PRAGMA user_version = 999");
    assert_has(&refusal(&server), "is from a newer questline: its format version is 999");
    assert_has(&complaint(server.admin(&["export", "1"])), "is from a newer questline");
}

#[test]
fn another_programs_database_is_refused() {
    let server = stopped_after_play(Signal::TERM);
    fs::remove_file(server.path(DATABASE)).unwrap();
    for sql in ["CREATE TABLE recipes (name)", "PRAGMA user_version = 1"] {
        edit_database(&server, sql);
        assert_has(&refusal(&server), "is not a questline database");
    }
}

#[test]
fn a_damaged_database_is_refused() {
    let server = stopped_after_play(Signal::TERM);
    let whole = fs::read(server.path(DATABASE)).unwrap();
    let mut scribbled = whole.clone();
    scribbled[whole.len() - PAGE..].fill(0x55);
    let cut_short = whole[..whole.len() - 2 * PAGE].to_vec();
    for damaged in [scribbled, cut_short, b"These are my notes.\n".repeat(50)] {
        fs::write(server.path(DATABASE), damaged).unwrap();
        assert_has(&refusal(&server), "questline.db is damaged");
    }

    fs::write(server.path(DATABASE), whole).unwrap();
    edit_database(&server, "DROP TABLE moves");
    assert_has(&refusal(&server), "is damaged (moves is missing). Restore a backup");
}

#[test]
fn damage_deep_in_a_large_database_is_found_before_any_move_is_taken() {
    let server = stopped_after_play(Signal::TERM);
    edit_database(&server, "INSERT INTO moves VALUES (0, 0, 0, 0, hex(zeroblob(17000000)))");
    let file = fs::File::options().write(true).open(server.path(DATABASE)).unwrap();
    file.write_all_at(&[0x55; PAGE], 20 << 20).unwrap();
    assert_has(&refusal(&server), "questline.db is damaged");
}

#[test]
fn a_database_whose_index_disagrees_with_its_table_gives_no_backup() {
    let server = stopped_after_play(Signal::TERM);
    edit_database(&server, "UPDATE players SET small = 'marker'");
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'players_by_small'";
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    let page = db.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize - 1;
    drop(db);
    let mut bytes = fs::read(server.path(DATABASE)).unwrap();
    let index = &mut bytes[page * PAGE..][..PAGE];
    index[index.windows(6).position(|entry| entry == b"marker").unwrap()] ^= 1;
    fs::write(server.path(DATABASE), bytes).unwrap();

    let said = complaint(server.admin(&["backup", "backup.db"]));
    assert_has(&said, "no backup was made");
    assert_has(&said, "questline.db is damaged (row 1 missing from index players_by_small)");
    assert!(!server.path("backup.db").exists());
}

#[test]
fn a_crashs_last_writes_are_neither_mixed_into_a_backup_nor_thrown_away() {
    let mut server = stopped_after_play(Signal::TERM);
    printed(server.admin(&["backup", "backup.db"]));
    server.relaunch();
    server.bot().does("quest");
    server.stop(Signal::KILL);
    let stray = "questline.db-wal holds the last writes of a database that is no longer at";

    fs::rename(server.path(DATABASE), server.path("crashed.db")).unwrap();
    assert_has(&refusal(&server), stray);
    fs::copy(server.path("backup.db"), server.path(DATABASE)).unwrap();
    assert_has(&refusal(&server), stray);
    assert_has(&complaint(server.admin(&["export", "1"])), stray);

    fs::rename(server.path("crashed.db"), server.path(DATABASE)).unwrap();
    server.relaunch();
    assert_has(&printed(server.admin(&["export", "2"])), r#""kind":"quest""#);
}

#[test]
fn only_its_owner_can_read_the_database_even_in_an_open_folder() {
    let server = Setup::new().file("questline-data/notes.txt", "").start();
    server.account("ada");
    printed(server.admin(&["backup", "backup.db"]));
    for file in [DATABASE, RECENT_WRITES, "backup.db"] {
        let mode = server.path(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{file}");
    }
}

#[test]
fn a_read_only_database_is_refused_and_no_file_is_left_beside_it() {
    let server = stopped_after_play(Signal::TERM);
    fs::remove_file(server.path("questline-data/questline.lock")).unwrap();
    fs::set_permissions(server.path(DATABASE), fs::Permissions::from_mode(0o400)).unwrap();
    let files = || fs::read_dir(server.path("questline-data")).unwrap().count();
    let before = files();
    assert_has(&refusal(&server), "questline.db: it is read-only");
    assert_eq!(files(), before);
}
