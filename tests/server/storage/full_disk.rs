//! Writes fail, and then work again. A limit on the server's file size stands in for a full disk.

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;

use super::{RECENT_WRITES, column, events, exported};
use crate::accounts::{logged_in, returning};
use crate::harness::{GAME01, PASSWORD, Server, assert_has};

fn limit_files(server: &Server, bytes: Option<u64>) {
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
