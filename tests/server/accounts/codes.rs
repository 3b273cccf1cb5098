//! Guests and their resume codes.

use std::fs;

use serde_json::Value;

use super::{everything_written, name_of, returning};
use crate::harness::{GAME01, Server, Setup, assert_has};
use crate::storage::events;

#[test]
fn a_guest_is_given_one_code_with_their_first_game() {
    let server = Server::start();
    let mut guest = server.join();
    let first = guest.types("zero game01");
    let code = first.split_once("'resume ").unwrap().1.split_once('\'').unwrap().0;
    assert_eq!(code.split('-').map(str::len).collect::<Vec<_>>(), [4; 4]);
    guest.types("leave");
    assert!(!guest.types("quest").contains("resume"));
    guest.send("quit\n");
    assert_has(&guest.read_to_end(), &format!("'resume {code}' brings you back"));
}

#[test]
fn a_code_works_in_any_case_and_grouping_and_is_written_nowhere() {
    let server = Server::start();
    let mut guest = server.bot();
    guest.does_all(["zero game01", GAME01[0]]);
    let (code, bare) = (&guest.code, guest.code.replace('-', ""));
    let misread = code.replace('0', "O").replace('1', "l");
    for typed in [&code.to_uppercase(), &bare, &code.replace('-', "  "), &misread] {
        assert_eq!(returning(&server, typed).scene, guest.scene, "{typed}");
    }
    let written = everything_written(&server).to_lowercase();
    assert!(written.contains("game01"));
    assert!(!written.contains(code));
    assert!(!written.contains(&bare));
}

#[test]
fn a_code_brings_back_the_game_last_moved_in_and_an_id_any_other() {
    let server = Server::start();
    let mut guest = server.bot();
    guest.does_all(["zero game01", "leave", "quest", "leave", "resume 1", GAME01[0], "leave"]);
    let mut back = returning(&server, &guest.code);
    assert_eq!(back.game(), 1);
    back.does_all(["leave", "resume 2"]);
    assert_eq!(back.game(), 2);
    server.bot().is_refused("resume 1", "not_found");
}

#[test]
fn resuming_ends_the_older_connection() {
    let server = Server::start();
    let mut older = server.bot();
    older.does_all(["zero game01", GAME01[0]]);
    let mut newer = returning(&server, &older.code);
    assert_has(&older.client.read_to_end(), "You have connected from somewhere else");
    newer.does_all([GAME01[1], GAME01[2]]);
    assert_eq!(newer.scene["outcome"], "won");
}

#[test]
fn dropping_the_line_never_buys_a_second_roll() {
    let mut server = Server::start();
    let without_game = |objects: Vec<Value>| -> Vec<Value> {
        let mut events = events(objects);
        events.iter_mut().for_each(|event| event["game"] = Value::Null);
        events
    };
    let mut player = server.bot_named("ada");
    player.does("quest cellar seed 11");
    let steady = without_game(player.finishes_quest());
    assert!(steady.iter().any(|event| event["event"] == "fought" && event["weapon"] == false));

    player.does("quest cellar seed 11");
    let (code, mut broken) = (player.code.clone(), Vec::new());
    for turn in 0.. {
        broken.extend(player.does(&player.quest_move()).objects);
        if player.scene["phase"] == "over" {
            break;
        }
        let scene = player.scene.clone();
        player.does("leave");
        if [2, 9].contains(&turn) {
            server.crash_and_restart();
        }
        player = returning(&server, &code);
        assert_eq!(player.scene, scene);
    }
    assert_eq!(without_game(broken), steady);
}

#[test]
fn a_game_goes_on_after_its_file_has_changed_or_gone() {
    let setup = Setup::new().file("labyrinths/maze.txt", "1,0,2,0,0\n2,0,100,0,1\n");
    let mut server = setup.file("boards/dot.txt", "2\n2\n1 1\n1 1\n4\n").start();
    let mut guest = server.bot();
    guest.does_all(["zero dot", "5 0 0", "leave", "quest maze", "elf"]);
    fs::write(server.path("labyrinths/maze.txt"), "1,0,0,100,0\n").unwrap();
    fs::remove_file(server.path("boards/dot.txt")).unwrap();
    server.crash_and_restart();

    let mut back = returning(&server, &guest.code);
    assert_eq!(back.scene, guest.scene);
    assert_eq!(back.scene["exits"]["east"], 2);
    back.finishes_quest();
    back.is_refused("zero dot", "not_found");
    back.does_all(["resume", "5 0 1", "5 1 0", "5 1 1"]);
    assert_eq!(back.scene["outcome"], "won");
}

#[test]
fn wrong_codes_are_logged_and_the_right_one_still_works() {
    let server = Server::start();
    let mut guest = server.bot();
    guest.does("zero");
    server.bot().is_refused("resume not a code", "bad_resume");
    for _ in 0..3 {
        server.bot().is_refused("resume 2222-3333-4444-5555", "bad_resume");
    }
    assert_eq!(returning(&server, &guest.code).game(), 1);
    server.await_log("refused: a wrong resume code");
}

#[test]
fn watchers_are_told_of_a_drop_and_of_the_return() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot_named("ada"), server.join());
    player.does("zero game01");
    watcher.types("watch 1");
    drop(player.client);
    watcher.sees("ada has dropped out");
    let mut back = returning(&server, &player.code);
    watcher.sees("ada is back.");
    back.does(GAME01[0]);
    assert_has(&watcher.read_to_prompt(), "steps 1, target 4");
}

#[test]
fn a_returning_guest_keeps_their_name_unless_it_has_been_taken() {
    let mut server = Server::start();
    let [ada, bob, eve] = ["ada", "bob", "eve"].map(|name| {
        let mut guest = server.bot_named(name);
        guest.does("zero");
        guest.code
    });
    server.crash_and_restart();
    let _here = server.bot_named("Bob");
    server.account("EVE");
    for (code, name) in [(ada, "ada"), (bob, "guest2"), (eve, "guest3")] {
        let mut back = returning(&server, &code);
        assert_eq!(back.scene["players"][0], name);
        assert_eq!(name_of(&mut back), name);
    }
}

#[test]
fn guests_are_numbered_on_from_the_highest_ever_stored() {
    let mut server = Server::start();
    let mut guests = [(); 3].map(|()| server.bot());
    guests[1].does("zero");
    server.crash_and_restart();
    let mut next = server.bot();
    assert_eq!(name_of(&mut next), "guest3");
    next.is_refused("name guest2", "bad_name");
    next.is_refused("resume", "not_found");
}
