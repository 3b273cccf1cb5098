//! Writes fail, and then work again: under a limit on the server's file size, and on a small disk.

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;

use super::{RECENT_WRITES, column, complaint, events, exported, printed};
use crate::accounts::{logged_in, returning};
use crate::harness::CommandExt;
use crate::harness::{GAME01, PASSWORD, Server, Setup, assert_has, questline};

pub(crate) fn limit_files(server: &Server, bytes: Option<u64>) {
    let usual = getrlimit(Resource::Fsize);
    let limit = Rlimit { current: bytes.or(usual.current), ..usual };
    prlimit(Some(server.pid()), Resource::Fsize, limit).unwrap();
}

#[test]
fn a_move_that_cannot_be_stored_is_shown_to_no_one_and_play_goes_on_later() {
    let mut server = Server::start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    player.does_all(["zero game01", GAME01[0]]);
    watcher.does("watch 1");
    let before = player.scene.clone();

    // There is room for a part of the write, so it tears.
    limit_files(&server, Some(server.path(RECENT_WRITES).metadata().unwrap().len() + 5_000));
    for line in ["5 2 2", "resign", "restart"] {
        let reply = player.is_refused(line, "storage");
        assert_has(reply.objects[0]["text"].as_str().unwrap(), "it has not happened");
        assert_eq!((reply.objects.len(), &*reply.prompt), (1, "zero"));
    }
    server.await_log("a write to the database failed");
    for bot in [&mut player, &mut watcher] {
        assert!(bot.does("look").all("event").is_empty());
        assert_eq!(bot.scene, before);
    }

    limit_files(&server, None);
    let made = events(player.does(GAME01[1]).objects);
    assert_eq!(made[0]["seq"], 2);
    assert_eq!(events(watcher.until(|object| object["type"] == "scene")), made);
    let log = server.await_log("writing to the database works again refused=3");
    assert_eq!(log.matches("a write to the database failed").count(), 1, "{log}");

    server.crash_and_restart();
    assert_eq!(events(exported(&server, 1))[1..], made);
    let mut player = returning(&server, &player.code);
    player.does(GAME01[2]);
    assert_eq!(player.scene["outcome"], "won");
}

#[test]
fn a_round_of_rivals_that_cannot_be_stored_stays_open_and_closes_later() {
    let server = Setup::new().limit("round_seconds", 1).start();
    let mut player = server.bot();
    let mut other = server.bot();
    player.does("rivals");
    other.does("rivals");
    player.does("start");

    limit_files(&server, Some(1));
    player.until(|object| object["text"].as_str().is_some_and(|it| it.contains("stays open")));
    let round = player.scene["round"].clone();
    limit_files(&server, None);
    let closed = player.until(|object| object["event"] == "round_closed");
    assert_eq!(closed.last().unwrap()["round"], round);
}

#[test]
fn nothing_is_half_made_while_writes_fail_and_records_can_still_be_read() {
    let server = Server::start();
    let mut ada = server.account("ada");
    ada.does("zero game01");
    ada.does_all(GAME01);
    let mut guest = server.bot();

    limit_files(&server, Some(0));
    assert!(guest.is_refused("quest", "storage").all("info").is_empty(), "a code was given");
    assert_eq!(ada.is_refused("zero", "storage").prompt, "lobby");
    // A new guest's name needs no write, so it must not pass for the disk's recovery.
    guest.does_all(["name bob", "register bob", PASSWORD]);
    guest.is_refused(PASSWORD, "storage");
    assert_eq!(guest.does("games").info("games")["games"], json!([]));
    assert_eq!(column(&guest.does("history ada").info("history")["games"], "game"), json!([1]));

    limit_files(&server, None);
    guest.does_all(["register bob", PASSWORD, PASSWORD]);
    server.await_log("writing to the database works again refused=3");
    logged_in(&server, "bob").does("quest");
}

/// Mounts 24 MiB at `disk`, for the server alone.
const ON_A_SMALL_DISK: &[&str] =
    &["unshare", "-Urm", "sh", "-c", r#"mount -t tmpfs -o size=24m none disk && exec "$@""#, "sh"];

// Some systems let no other user mount a disk of their own.
#[test_with::root]
#[test]
fn as_the_disk_fills_new_games_stop_then_moves_and_a_host_can_still_moderate() {
    let setup = Setup::new().file("disk/.keep", "").key("data_dir", "disk");
    let server = setup.through(ON_A_SMALL_DISK).start();
    let disk =
        std::path::PathBuf::from(format!("/proc/{}/cwd/disk", server.pid().as_raw_nonzero()));
    let leave_free = |bytes: u64| {
        let _ = std::fs::remove_file(disk.join("filler"));
        let space = rustix::fs::statvfs(&disk).unwrap();
        std::fs::write(
            disk.join("filler"),
            vec![1; (space.f_bavail * space.f_frsize - bytes) as usize],
        )
        .unwrap();
    };
    server.account("ada");
    let inside = |arguments: &[&str]| {
        let mut command = std::process::Command::new("nsenter");
        command.args([
            "-U",
            "-m",
            "-w",
            "--preserve-credentials",
            "-t",
            &server.pid().as_raw_nonzero().to_string(),
        ]);
        command.arg(questline(&disk).get_program()).args(arguments).run_in_time()
    };
    printed(inside(&["admin", "--data-dir", "disk", "grant", "ada"]));
    let (mut player, mut pest) = (server.bot(), server.bot_named("pest"));
    player.does("zero game01");

    leave_free(2 << 20);
    assert_has(pest.is_refused("zero", "storage").objects[0]["text"].as_str().unwrap(), "too full");
    player.does(GAME01[0]);

    leave_free(0);
    assert_has(
        &complaint(inside(&["--listen", "127.0.0.1:0", "--data-dir", "disk/other"])),
        "The disk is full",
    );
    player.is_refused(GAME01[1], "storage");
    logged_in(&server, "ada").does_all(["mute pest", "ban pest"]);

    leave_free(8 << 20);
    player.does_all([GAME01[1], GAME01[2], "quest"]);
}
