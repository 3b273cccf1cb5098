//! What a race hides is decided as a game is shown, however early it was asked for.

use super::*;
use crate::class::submissions::submits;
use crate::harness::{GAME01, PASSWORD};

#[test]
fn a_racer_who_follows_a_rival_between_rounds_is_not_shown_the_next() {
    let server = server();
    let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "quest cellar open rounds 2");
    ada.does("finish");
    bo.does_all(["look", "leave", "watch ada"]);
    ada.does_all(["start", "elf dwarf dwarf"]);
    let seen = bo.does("look");
    assert!(seen.all("scene").is_empty(), "{seen:#?}");
    assert!(seen.all("event").is_empty(), "{seen:#?}");
}

#[test]
fn a_game_or_a_replay_on_the_races_course_closes_when_a_round_starts() {
    for looking in ["watch 5", "replay 4 steps"] {
        let server = server();
        let [mut ada, mut bo] = racing(&server, ["ada", "bo"], "quest cellar rounds 2");
        ada.does("finish");
        let mut other = server.bot();
        other.does_all(["quest cellar", "elf dwarf dwarf", "resign", "quest cellar"]);
        bo.does_all(["look", "leave", looking]);
        ada.does("start");
        bo.until(|news| {
            news["text"].as_str().is_some_and(|it| it.contains("no longer open to you"))
        });
        assert_eq!(bo.does("look").prompt, "lobby");
    }
}

#[test]
fn a_racer_gets_no_help_anywhere_until_their_own_round_is_done() {
    let server = server();
    let mut ada = server.bot();
    ada.does_all(["register ada", PASSWORD, PASSWORD, "race zero square", "start", "leave"]);
    submits(&mut ada, "copy", "4\n4\n1 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 0 0\n2");
    ada.does_all(["zero game01"].into_iter().chain(GAME01));
    ada.is_refused("review", "in_race");
    ada.does("zero ada/copy");
    ada.is_refused("hint", "in_race");
    ada.does_all(["leave", "resume 2", "resign", "review 3", "resume", "hint"]);
}

#[test]
fn who_gives_no_stranger_the_race_of_a_private_racer() {
    let server = server();
    let mut bots = ["ada", "bo"].map(|name| server.bot_named(name));
    bots[1].does("private on");
    gather(&mut bots, "zero square");
    let games =
        |bot: &mut Bot| crate::storage::column(&bot.does("who").info("who")["people"], "game");
    assert_eq!(games(&mut bots[0]), json!([1, 1]));
    assert_eq!(games(&mut server.bot()), json!([1, null, null]));
}

#[test]
fn a_race_keeps_its_secrets_across_a_restart_with_no_one_at_it() {
    let mut server = server();
    let [mut ada, bo] = racing(&server, ["ada", "bo"], "zero square");
    ada.does(WIN);
    server.crash_and_restart();
    server.bot().is_refused("replay 2", "hidden");
    let mut back = server.bot();
    back.does_all([&format!("token {}", bo.code), "zero game01"]);
    back.is_refused("hint", "in_race");
}
