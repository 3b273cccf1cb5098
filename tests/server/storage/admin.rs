//! `questline admin backup` and `export`.

use std::sync::mpsc::channel;
use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use super::{DATABASE, complaint, events, exported, printed};
use crate::accounts::{logged_in, returning};
use crate::harness::CommandExt;
use crate::harness::{GAME01, Server, Setup, assert_has, questline};

#[test]
fn a_backup_made_during_play_can_be_restored() {
    let server = Server::start();
    server.account("ada").does_all(["zero game01", GAME01[0]]);
    let mut busy = server.bot();
    busy.does_all(["zero game01", GAME01[0], "restart"]);
    let code = busy.code.clone();
    let (stop, stopped) = channel();
    let playing = thread::spawn(move || {
        while stopped.try_recv().is_err() {
            busy.does_all([GAME01[0], "restart"]);
        }
    });
    assert_eq!(printed(server.admin(&["backup", "copy.db"])), "Backed up to copy.db.\n");
    stop.send(()).unwrap();
    playing.join().unwrap();

    let restored = Setup::new().file(DATABASE, fs::read(server.path("copy.db")).unwrap()).start();
    let kept = events(exported(&restored, 2));
    assert!(kept.len() >= 2);
    assert!(events(exported(&server, 2)).starts_with(&kept));
    assert_eq!(returning(&restored, &code).scene["seq"], kept.len());
    let mut ada = logged_in(&restored, "ada");
    ada.does_all(["resume", GAME01[1], GAME01[2]]);
    assert_eq!(ada.scene["outcome"], "won");
    ada.does("quest");
    assert_eq!(ada.game(), 3);
}

#[test]
fn a_backup_never_overwrites_a_file() {
    let server = Setup::new().file("notes.txt", "mine").start();
    assert_has(&complaint(server.admin(&["backup", "notes.txt"])), "never overwrites");
    assert_eq!(fs::read_to_string(server.path("notes.txt")).unwrap(), "mine");
    assert_has(&complaint(server.admin(&["backup", "no/such.db"])), "cannot make no/such.db");
}

#[test]
fn an_export_holds_what_the_game_was_made_from_and_all_that_happened() {
    let server = Server::start();
    let mut player = server.bot_named("ada");
    player.does_all(["private on", &format!("quest cellar seed {}", u64::MAX)]);
    let live = events(player.finishes_quest());

    let lines = exported(&server, 1);
    let header = ["type", "name", "players", "seed", "ranked"].map(|field| &lines[0][field]);
    assert_eq!(json!(header), json!(["game", "cellar", ["ada"], u64::MAX.to_string(), false]));
    assert!(!lines[0]["layout"]["labyrinth"].is_null());
    assert_eq!(lines[1..], [live, vec![player.scene]].concat());
    assert_has(&complaint(server.admin(&["export", "2"])), "there is no game 2");
}

#[test]
fn admin_finds_the_data_folder_by_flag_or_config() {
    let server = Setup::new().file("elsewhere/host.toml", "data_dir = '../questline-data'").start();
    server.bot().does("zero game01");
    for way in [["--data-dir", "../questline-data"], ["--config", "host.toml"]] {
        let mut admin = questline(&server.path("elsewhere"));
        assert_has(
            &printed(admin.args(["admin", "export", "1"]).args(way).run_in_time()),
            "game01",
        );
    }
}

#[test]
fn admin_never_creates_a_database() {
    let folder = TempDir::new().unwrap();
    for task in [["grant", "ada"], ["password", "ada"], ["backup", "copy.db"], ["export", "1"]] {
        for data_dir in [".", "missing"] {
            let mut admin = questline(folder.path());
            admin.args(["admin", "--data-dir", data_dir]).args(task);
            assert_has(&complaint(admin.run_in_time()), "there is no database at");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
