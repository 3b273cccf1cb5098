//! A private game cannot be seen by any route.

use serde_json::{Value, json};

use crate::harness::{Bot, Client, GAME01, Server, assert_has};

/// Each route to a game by its id must answer just as it does for one that never was.
fn finds_no_game(stranger: &mut Bot, id: u64) {
    for route in ["watch", "join", "replay", "review", "resume"] {
        let [private, absent] = [id, 999].map(|id| {
            let reply = stranger.is_refused(&format!("{route} {id}"), "not_found");
            reply.all("error")[0]["text"].as_str().unwrap().replace(&id.to_string(), "ID")
        });
        assert_eq!(private, absent);
    }
}

fn finds_nothing_of_ada(server: &Server, stranger: &mut Bot) {
    for list in ["games", "labyrinths", "scores game01", "scores cellar"] {
        let reply = stranger.does(list);
        assert!(!json!(reply.objects).to_string().contains("ada"), "{reply:#?}");
    }
    let who = stranger.does("who");
    let people = who.info("who")["people"].as_array().unwrap();
    assert_eq!(people.iter().find(|person| person["name"] == "ada").unwrap()["game"], Value::Null);
    assert_eq!(stranger.does("history ada").info("history")["games"], json!([]));
    assert!(!Client::connect(server.address).read_to_prompt().contains("ada"));
}

#[test]
fn a_private_game_is_hidden_while_it_is_played_and_after() {
    let server = Server::without_house();
    let [mut ada, mut stranger] = ["ada", "eve"].map(|name| server.bot_named(name));
    let mut followers = ["watch", "watch ada", "watch cellar"].map(|wish| {
        let mut follower = server.bot();
        follower.does(wish);
        follower
    });
    ada.does_all(["private on", "quest cellar", "elf"]);
    finds_no_game(&mut stranger, 1);
    finds_nothing_of_ada(&server, &mut stranger);
    stranger.does_all(["watch", "watch ada", "watch cellar", "leave"]);
    ada.finishes_quest();

    ada.does("zero game01");
    assert!(!json!(stranger.does("boards").objects).to_string().contains("ada"));
    ada.does_all(GAME01.into_iter().chain(["private off"]));
    finds_no_game(&mut stranger, 1);
    finds_no_game(&mut stranger, 2);
    finds_nothing_of_ada(&server, &mut stranger);
    for watcher in followers.iter_mut().chain([&mut stranger]) {
        watcher.does("look");
        assert_eq!(watcher.scene, Value::Null);
    }
    assert_eq!(ada.does("history").info("history")["games"][1]["private"], true);
    ada.does_all(["replay 1", "review 2"]);
}

#[test]
fn going_private_shows_out_those_already_watching() {
    let server = Server::without_house();
    let mut ada = server.bot_named("ada");
    ada.does("zero game01");
    let mut watchers = ["watch 1", "watch ada", "watch"].map(|wish| {
        let mut watcher = server.bot();
        watcher.does(wish);
        watcher
    });
    ada.does_all(["private on", GAME01[0], "say alone at last"]);
    for watcher in &mut watchers {
        let reply = watcher.does("look");
        assert!(reply.all("event").is_empty(), "{reply:#?}");
        assert!(reply.all("chat").is_empty(), "{reply:#?}");
        assert_eq!(watcher.scene["steps"], 0);
    }
    ada.does("private off");
    watchers[1].until(|news| news["steps"] == 1);
}

#[test]
fn one_private_player_hides_a_fellowship_which_is_joined_by_its_id() {
    let server = Server::start();
    let [mut ada, mut bo, mut stranger] = ["ada", "bo", "eve"].map(|name| server.bot_named(name));
    bo.does("invite cellar");
    stranger.does("watch 1");
    ada.does_all(["private on", "join 1 elf"]);
    stranger.until(|news| news["topic"] == "lobby");
    assert_eq!(stranger.scene["players"], json!(["bo"]));
    assert_eq!(stranger.does("look").info("welcome")["gatherings"], json!([]));
    server.bot().does("join 1 dwarf");
    bo.does("start");
    finds_no_game(&mut stranger, 1);
    finds_nothing_of_ada(&server, &mut stranger);
    assert_eq!(stranger.does("history bo").info("history")["games"], json!([]));
}

#[test]
fn a_private_owners_race_is_known_only_to_those_in_it() {
    let server = Server::start();
    let [mut ada, mut bo, mut stranger] = ["ada", "bo", "eve"].map(|name| server.bot_named(name));
    ada.does("race zero game01 open");
    stranger.does("watch 1");
    ada.does("private on");
    let told = stranger.until(|news| news["topic"] == "lobby");
    assert_eq!(told.len(), 1);
    assert_has(told[0]["text"].as_str().unwrap(), "no longer open to you");
    finds_nothing_of_ada(&server, &mut stranger);
    bo.does("join 1");
    ada.does("start");
    finds_no_game(&mut stranger, 1);
    finds_no_game(&mut stranger, 2);
    bo.does("look");
    stranger.does("watch bo");
    stranger.is_refused("standings", "not_found");
}

#[test]
fn a_private_racer_is_in_the_standings_only_for_those_in_the_race() {
    let server = Server::start();
    let [mut ada, mut bo, mut stranger] = ["ada", "bo", "eve"].map(|name| server.bot_named(name));
    bo.does("race zero game01 open");
    stranger.does("watch 1");
    ada.does_all(["private on", "join 1"]);
    bo.does("start");
    ada.does_all(["look"].into_iter().chain(GAME01));
    let mut told = Vec::new();
    for line in ["standings", "games", "watch 1", "look"] {
        told.extend(stranger.does(line).objects);
    }
    assert_eq!(bo.does("resign").info("race")["standings"][0]["player"], "ada");
    told.extend(stranger.until(|news| news["topic"] == "lobby"));
    assert!(told.iter().any(|news| news["over"] == true));
    assert!(!json!(told).to_string().contains("ada"), "{told:#?}");
    finds_no_game(&mut bo, 3);
}
