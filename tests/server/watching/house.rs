//! The house Fellowship.

use serde_json::json;

use super::{await_game, decides, unhurried};
use crate::harness::{GAME01, Server, Setup, assert_has};

#[test]
fn the_computer_plays_one_quest_after_another_and_says_why() {
    let server = Setup::new().limit("vote_seconds", 0.01).start();
    let mut watcher = server.bot();
    assert_has(watcher.does("watch").info("watch")["text"].as_str().unwrap(), "house Fellowship");
    let first = watcher.until(|object| object["phase"] == "over");
    assert_eq!((&watcher.scene["house"], &watcher.scene["ranked"]), (&json!(true), &json!(false)));
    let reasons = first.iter().filter(|object| object["topic"] == "table");
    assert!(reasons.clone().count() > 1);
    reasons.for_each(|reason| assert_has(reason["text"].as_str().unwrap(), "The computer picks"));

    let name = watcher.scene["name"].clone();
    await_game(&mut watcher, 2);
    assert_ne!(watcher.scene["name"], name);
    assert!(server.bot().does("replay 1").all("event").len() > 2);
    assert!(!server.path("questline-data/fellowship.txt").exists());
}

#[test]
fn a_persons_game_comes_first_with_no_move_missed_and_the_house_returns_after_it() {
    let server = unhurried().start();
    let (mut player, mut watcher, mut loyal) = (server.bot(), server.bot(), server.bot());
    watcher.does("watch");
    loyal.does("watch house");
    assert_eq!((watcher.game(), loyal.game()), (1, 1));
    player.client.send(format!("zero\n{}\n", GAME01.join("\n")));
    let seen = watcher.until(|object| object["phase"] == "over");
    assert_eq!(seen.iter().filter(|object| object["event"] == "played").count(), 3);
    await_game(&mut watcher, 1);
    assert!(loyal.does("").all("scene").is_empty());
}

#[test]
fn someone_who_has_voted_is_not_taken_away() {
    let server = unhurried().start();
    let (mut player, mut voter) = (server.bot(), server.bot());
    voter.does("watch");
    decides(&mut voter, "elf");
    player.does("zero");
    voter.does("look");
    assert_eq!(voter.game(), 1);
    assert_eq!(server.bot().does("watch").info("watch")["game"], player.game());
}

#[test]
fn it_is_listed_only_while_it_is_watched_and_a_glance_takes_no_vote() {
    let server = unhurried().start();
    let (mut visitor, mut watcher) = (server.bot(), server.bot());
    let glanced = visitor.does("glance");
    assert_eq!((&glanced.info("glance")["scene"]["game"], &*glanced.prompt), (&json!(1), "lobby"));
    assert_eq!(visitor.does("games").info("games")["games"], json!([]));
    assert_eq!(watcher.does("watch").info("votes")["voters"], 1);
    assert_eq!(visitor.does("games").info("games")["games"][0]["house"], true);
}

#[test]
fn a_host_can_turn_it_off() {
    let server = Server::without_house();
    let mut watcher = server.bot();
    watcher.is_refused("watch house", "not_found");
    watcher.is_refused("glance", "not_found");
    assert!(watcher.does("watch").info("watch")["game"].is_null());
    let mut teacher = server.bot();
    teacher.does("crowd");
    await_game(&mut watcher, 1);
}

#[test]
fn a_crowds_quest_takes_no_one_from_the_house_and_keeps_no_one_from_a_person() {
    let server = unhurried().start();
    let [mut idle, mut teacher, mut pupil, mut player] = [(); 4].map(|()| server.bot());
    idle.does("watch");
    teacher.does("crowd");
    pupil.does("watch");
    idle.does("look");
    assert_eq!((idle.game(), pupil.game()), (1, teacher.game()));
    player.does("zero");
    await_game(&mut pupil, player.game());
}
