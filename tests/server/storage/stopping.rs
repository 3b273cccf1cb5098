//! However the server or a backup is stopped, what is left is whole.

use std::fs;
use std::io::{BufRead, Read};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{DATABASE, RECENT_WRITES, edit_database, printed};
use crate::accounts::returning;
use crate::harness::{ChildExt, CommandExt, isolated};
use crate::harness::{Client, GAME01, Server, Setup, assert_has, questline};

const BINARY: &str = env!("CARGO_BIN_EXE_questline");

/// Starts a server whose standard error is never read.
fn launch(mut command: Command) -> (Child, std::net::SocketAddr) {
    command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let first = child.take_stdout().lines().next().unwrap().unwrap();
    (child, first.trim_start_matches("listening on ").parse().unwrap())
}

fn stop(mut child: Child, signal: Signal) {
    kill_process(Pid::from_child(&child), signal).unwrap();
    let _unread = child.stderr.take();
    assert!(child.wait_in_time().success());
}

#[test]
fn under_nohup_a_closed_terminal_stops_nothing() {
    let folder = TempDir::new().unwrap();
    let mut nohup = isolated("nohup");
    nohup.arg(BINARY).current_dir(&folder);
    let (child, address) = launch(nohup);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    let mut client = Client::connect(address);
    client.read_to_prompt();
    assert_has(&client.types("zero"), "zero>");
    drop(client);
    stop(child, Signal::TERM);
}

#[test]
fn a_stop_ends_though_standard_error_is_stuck() {
    let folder = TempDir::new().unwrap();
    let (child, address) = launch(questline(folder.path()));
    // Each visit logs two lines, and a pipe holds 64 KiB.
    (0..600).for_each(|_| drop(Client::connect(address).read_to_prompt()));
    stop(child, Signal::TERM);
    assert!(!folder.path().join(RECENT_WRITES).exists());
}

#[test]
fn a_stop_during_the_check_of_a_large_database_leaves_one_whole_file() {
    let mut server = Server::start();
    server.stop(Signal::TERM);
    let bulk = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500000)
                INSERT INTO moves SELECT 0, i, 0, 0, '' FROM n";
    edit_database(&server, bulk);
    server.relaunch();
    let code = server.bot().does("zero").info("resume")["code"].as_str().unwrap().to_owned();
    assert!(server.stop(Signal::TERM).success());

    let left =
        fs::read_dir(server.path("questline-data")).unwrap().map(|file| file.unwrap().file_name());
    let left = left.filter(|name| name != "questline.lock" && name != "ssh_host_key");
    assert_eq!(Vec::from_iter(left), ["questline.db"]);
    server.relaunch();
    assert_eq!(returning(&server, &code).game(), 1);
}

#[test_with::executable("strace")]
#[test]
fn a_backup_that_is_interrupted_or_killed_leaves_no_file_of_that_name() {
    let server = Server::start();
    let bulk = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000)
                INSERT INTO moves SELECT 0, i, 0, 0, '' FROM n";
    edit_database(&server, bulk);
    fs::create_dir(server.path("safe")).unwrap();
    for (signal, partial_files) in [("INT", 0), ("KILL", 1)] {
        let mut strace = isolated("strace");
        strace.args([
            "-f",
            "-o",
            "/dev/null",
            "-e",
            &format!("inject=pwrite64:signal={signal}:when=20"),
        ]);
        strace.args([BINARY, "admin", "backup", "safe/copy.db"]).current_dir(server.path(""));
        assert!(!strace.run_in_time().status.success());
        let left = fs::read_dir(server.path("safe")).unwrap().map(|file| file.unwrap().path());
        let partial =
            left.filter(|path| path.extension().is_some_and(|ending| ending == "partial"));
        assert_eq!((partial.count(), server.path("safe/copy.db").exists()), (partial_files, false));
    }
}

#[test]
fn an_export_that_waits_for_its_reader_holds_nothing_open() {
    let server = Server::start();
    server.bot().does("zero");
    super::add_restarts(&server, 1, 5_000);
    let mut export = questline(&server.path(""));
    let mut export = export.args(["admin", "export", "1"]).stdout(Stdio::piped()).spawn().unwrap();
    export.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();

    server.bot().does("quest");
    let db = rusqlite::Connection::open(server.path(DATABASE)).unwrap();
    let was_held_up =
        db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    assert_eq!(was_held_up, Ok(false));
    assert!(export.output_in_time().stdout.len() > 300_000);
}

#[test]
fn the_manuals_restore_gives_the_file_to_the_folders_owner() {
    let mut server = Setup::new().start();
    let mut player = server.bot();
    player.does_all(["zero game01", GAME01[0]]);
    printed(server.admin(&["backup", "games.db"]));
    player.does(GAME01[1]);
    server.stop(Signal::KILL);
    // Only root can give a folder away, as systemd does. Anyone else checks the rest.
    let _ = std::os::unix::fs::chown(server.path("questline-data"), Some(61_234), Some(61_234));

    let manual = include_str!("../../../docs/storage.md").split_once("## Restore").unwrap().1;
    let steps = manual.split_once("```sh").unwrap().1.split_once("```").unwrap().0;
    printed(Command::new("sh").args(["-ec", steps]).current_dir(server.path("")).run_in_time());
    let owner = |path| server.path(path).metadata().unwrap().uid();
    assert_eq!(owner(DATABASE), owner("questline-data"));
    server.relaunch();
    assert_eq!(returning(&server, &player.code).scene["seq"], 1);
}
