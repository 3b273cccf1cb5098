//! Looking on at live games.

mod chance;
mod finished;
mod house;
mod screens;
mod votes;

use insta::assert_snapshot;
use serde_json::Value;

use crate::harness::{Bot, GAME01, Server, Setup, assert_has};

/// A server on which no vote runs out of time while a test looks at it.
fn unhurried() -> Setup {
    Setup::new().limit("vote_seconds", 3_600)
}

/// Casts the vote that closes a poll, and waits for the move, which may come before the reply's end.
fn decides(voter: &mut Bot, line: &str) {
    let seq = voter.scene["seq"].clone();
    voter.does(line);
    if voter.scene["seq"] == seq {
        await_move(voter);
    }
}

/// Every object up to the vote on the next move, or to the end of the quest.
fn await_move(watcher: &mut Bot) -> Vec<Value> {
    let mut objects = watcher.until(|object| object["type"] == "event");
    objects.extend(watcher.until(|object| object["topic"] == "votes" || object["phase"] == "over"));
    objects
}

fn moves(objects: Vec<Value>) -> Vec<Value> {
    objects
        .into_iter()
        .filter(|object| object["type"] == "event" || object["type"] == "scene")
        .collect()
}

fn watch_to_the_end(watcher: &mut Bot) -> Vec<Value> {
    moves(watcher.until(|object| object["phase"] == "over"))
}

fn await_game(watcher: &mut Bot, game: u64) {
    watcher.until(|object| object["type"] == "scene" && object["game"] == game);
}

#[test]
fn a_watcher_sees_the_move_without_the_question() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.join(), server.join());
    player.types("zero game01");
    let arrival = watcher.types("watch");
    assert_has(&player.types("0 0 0"), "1 watching");
    assert_snapshot!(arrival + &watcher.read_to_prompt());
}

#[test]
fn every_watcher_gets_every_event_and_scene_that_the_player_gets() {
    let server = Server::start();
    let mut player = server.bot_named("ada");
    player.does("quest barrow seed 5");
    let ways = ["watch", "watch 1", "watch ADA", "watch barrow"];
    let mut watchers = ways.map(|_| server.bot());
    for (watcher, line) in watchers.iter_mut().zip(ways) {
        assert_eq!(watcher.does(line).prompt, "watch");
        assert_eq!(watcher.scene, player.scene);
    }
    let played = moves(player.finishes_quest());
    let seqs: Vec<_> = played
        .iter()
        .filter(|object| object["type"] == "event")
        .map(|event| &event["seq"])
        .collect();
    assert!(seqs.len() > 10);
    assert!(seqs.iter().zip(1..).all(|(seq, expected)| **seq == expected));
    for watcher in &mut watchers {
        assert_eq!(watch_to_the_end(watcher), played);
    }
    // Only the one who asked by id has nothing more to wait for.
    assert_eq!(
        watchers.map(|mut watcher| watcher.does("").prompt),
        ["watch", "lobby", "watch", "watch"]
    );
}

#[test]
fn a_late_watcher_starts_from_the_scene_as_it_stands() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    player.does_all(["zero", GAME01[0], GAME01[1]]);
    assert!(watcher.does("watch 1").all("event").is_empty());
    assert_eq!(watcher.scene["steps"], 3);
    let last = moves(player.does(GAME01[2]).objects);
    assert_eq!(watch_to_the_end(&mut watcher), last);
}

#[test]
fn a_waiting_watcher_misses_nothing_of_a_pasted_game() {
    let server = Server::without_house();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    assert!(watcher.does("watch").info("watch")["game"].is_null());
    player.client.send(format!("zero\n{}\n", GAME01.join("\n")));
    assert_eq!(watch_to_the_end(&mut watcher), watch_to_the_end(&mut player));
}

#[test]
fn watching_goes_on_from_game_to_game() {
    let server = Server::start();
    let (mut ada, mut bob) = (server.bot_named("ada"), server.bot_named("bob"));
    let (mut fan, mut caver, mut anyone) = (server.bot(), server.bot(), server.bot());
    fan.does("watch ada");
    caver.does("watch barrow");
    bob.does("zero");
    anyone.does("watch");
    assert_eq!(anyone.game(), bob.game());

    ada.does("quest cellar");
    await_game(&mut fan, ada.game());
    bob.does("resign");
    await_game(&mut anyone, ada.game());
    ada.does_all(["leave", "quest barrow"]);
    for watcher in [&mut fan, &mut anyone] {
        await_game(watcher, ada.game());
    }
    let seen = caver.until(|object| object["type"] == "scene");
    assert_eq!(seen.last().unwrap()["name"], "barrow");
}

#[test]
fn plain_watch_picks_the_most_watched_game() {
    let server = Server::start();
    let mut bots: Vec<_> = (0..7).map(|_| server.bot()).collect();
    for (bot, line) in
        bots.iter_mut().zip(["zero", "zero", "zero", "watch 1", "watch 2", "watch 2", "watch"])
    {
        bot.does(line);
    }
    assert_eq!(bots[6].game(), 2);
    let games = bots[0].does("games").info("games")["games"].clone();
    let crowds: Vec<_> =
        games.as_array().unwrap().iter().map(|game| (&game["game"], &game["watchers"])).collect();
    assert_eq!(serde_json::json!(crowds), serde_json::json!([[2, 3], [1, 1], [3, 0]]));
    assert_has(&server.join().types("look"), "3 playing, 4 watching");
}

#[test]
fn what_cannot_be_watched_is_refused_with_what_can() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot_named("galadriel"), server.join());
    assert_has(&watcher.types("watch galadrel"), "Did you mean 'galadriel'?");
    assert_has(&watcher.types("watch barow"), "Did you mean 'barrow'?");
    assert_has(&watcher.types("watch 9"), "'games' lists");
    player.does_all(["zero", "leave"]);
    assert_has(&watcher.types("watch 1"), "put aside");
}

#[test]
fn a_watcher_who_waits_for_a_player_to_return_counts_once() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot_named("ada"), server.bot());
    player.does("zero");
    watcher.does("watch ada");
    for _ in 0..10 {
        player.does("leave");
        watcher.does("");
        assert_eq!(player.does("resume").info("watchers")["watchers"], 1);
    }
}

#[test]
fn new_names_cannot_flood_a_table() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    player.does("zero");
    watcher.does("watch");
    (0..100).for_each(|number| drop(player.does(&format!("name spam{number}"))));
    let told = watcher.does("").all("info").len();
    assert!((1..50).contains(&told), "{told}");
    watcher.does("look");
    assert_eq!(watcher.scene["players"][0], "spam99");
}

#[test]
fn a_watcher_cannot_move() {
    let server = Server::start();
    let (mut player, mut watcher) = (server.bot(), server.bot());
    player.does("zero");
    watcher.does("watch");
    watcher.is_refused("0 0 0", "unknown_command");
    watcher.is_refused("resign", "wrong_place");
    watcher.is_refused("restart", "wrong_place");
    player.does("look");
    assert_eq!(player.scene["seq"], 0);
}

#[test]
fn quests_side_by_side_in_one_labyrinth_do_not_touch() {
    let server = Server::start();
    let mut alone = server.bot();
    alone.does("quest warren seed 8");
    alone.finishes_quest();

    let mut bots: Vec<_> = (0..6).map(|_| server.bot()).collect();
    for (bot, seed) in bots.iter_mut().zip([8, 1, 8, 2, 8, 3]) {
        bot.does(&format!("quest warren seed {seed}"));
    }
    while bots.iter().any(|bot| bot.scene["phase"] != "over") {
        for bot in bots.iter_mut().filter(|bot| bot.scene["phase"] != "over") {
            bot.does(&bot.quest_move());
        }
    }
    for twin in bots.iter().step_by(2) {
        for field in ["seq", "party", "visited", "summary"] {
            assert_eq!(twin.scene[field], alone.scene[field]);
        }
    }
    assert_ne!(bots[1].scene["visited"], alone.scene["visited"]);
}
